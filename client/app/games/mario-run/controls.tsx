import type { TargetedPointerEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isDown, KEY, type Key } from '../../../../shared/games/mario-run/keys.js';
import { Icon, isShortcut } from '../../kit/index.js';

/** By place on the keyboard, whatever its layout. */
const BINDINGS: Partial<Record<string, Key>> = {
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
  Space: 'jump',
  ArrowUp: 'jump',
  KeyW: 'jump',
  KeyZ: 'jump',
  ArrowDown: 'shoot',
  KeyX: 'shoot',
  KeyF: 'shoot',
};
const PAUSE_CODES = ['KeyP', 'Escape'];

const PAD: [Key, string, VNode | string][] = [
  ['left', 'Left', <Icon key="left" name="previous" />],
  ['right', 'Right', <Icon key="right" name="next" />],
  ['shoot', 'Shoot', 'Shoot'],
  ['jump', 'Jump', 'Jump'],
];

export type Hint = [meaning: string, ...caps: string[]];

export const MOVES: Hint[] = [
  ['run', '←', '→'],
  ['jump, hold for higher', 'Space'],
  ['shoot', '↓', 'X'],
];

/** What the keys go to. */
interface Steered {
  readonly playing: boolean;
  hold(keys: number): void;
  pause?(): void;
  /** Pauses, or carries on. */
  toggle?(): void;
}

interface ControlsProps {
  live: Steered;
  /** The controls then only catch the presses that come too late. */
  over: boolean;
  hints: Hint[];
}

/** Gives the run the keys that are down, on the keyboard and under any number of fingers. */
export function Controls({ live, over, hints }: ControlsProps): VNode {
  const held = useRef(new Map<string | number, Key>()).current;
  const [keys, setKeys] = useState(0);

  function hold(holder: string | number, key: Key | undefined): void {
    if (key) held.set(holder, key);
    else held.delete(holder);
    const packed = [...held.values()].reduce((all, one) => all | KEY[one], 0);
    live.hold(packed);
    setKeys(packed);
  }

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = BINDINGS[event.code];
      if (!isShortcut(event) || (pressesButton(event) && !live.playing)) return;
      if (!key && !(live.toggle && PAUSE_CODES.includes(event.code))) return;
      event.preventDefault();
      if (key) hold(event.code, key);
      else if (!event.repeat) live.toggle?.();
    };
    const onKeyUp = (event: KeyboardEvent): void => {
      // A space that was a jump must not also click the button that has the focus.
      if (held.has(event.code)) event.preventDefault();
      hold(event.code, undefined);
    };
    const leave = (): void => {
      live.pause?.();
      for (const holder of held.keys()) hold(holder, undefined);
    };
    addEventListener('keydown', onKeyDown, { signal });
    addEventListener('keyup', onKeyUp, { signal });
    addEventListener('blur', leave, { signal });
    document.addEventListener('visibilitychange', leave, { signal });
    return () => {
      listening.abort();
      live.pause?.();
    };
  }, [live]);

  // A thumb may slide from one button to the next without lifting.
  const touch = (event: TargetedPointerEvent<HTMLElement>): void => {
    if (event.buttons === 0) return;
    const under = document.elementFromPoint(event.clientX, event.clientY)?.closest('button');
    hold(event.pointerId, PAD.find(([key]) => key === under?.name)?.[0]);
  };
  const lift = (event: PointerEvent): void => hold(event.pointerId, undefined);

  return (
    <>
      <div
        class="run-pad"
        role="group"
        aria-label="Controls"
        onPointerDown={touch}
        onPointerMove={touch}
        onPointerUp={lift}
        onPointerLeave={lift}
        onContextMenu={(event) => event.preventDefault()}
      >
        {PAD.map(([key, label, face]) => (
          <button
            key={key}
            type="button"
            name={key}
            tabIndex={-1}
            aria-label={label}
            aria-disabled={over}
            aria-pressed={!over && isDown(keys, key)}
          >
            {face}
          </button>
        ))}
      </div>
      <p class="run-keys small muted">
        {hints.map(([meaning, ...caps]) => (
          <span key={meaning}>
            {caps.map((cap) => [<kbd key={cap}>{cap}</kbd>, ' '])}
            {meaning}
          </span>
        ))}
      </p>
    </>
  );
}

function pressesButton({ code, target }: KeyboardEvent): boolean {
  return code === 'Space' && target instanceof Element && target.matches('button,summary');
}
