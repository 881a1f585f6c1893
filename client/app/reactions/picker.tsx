import type { TargetedFocusEvent, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Reaction } from '../../../shared/games/reactions.js';
import { Icon } from '../kit/icon.js';
import { FACES, REACTIONS } from './faces.js';

interface PickerProps {
  muted: boolean;
  onMute: () => void;
  onPick: (reaction: Reaction) => void;
}

/** A click here takes no focus, so the space bar and Enter stay with the game. */
const keepFocusAway = (event: MouseEvent): void => event.preventDefault();

/** A button that unfolds the reactions, and the switch that mutes them. */
export function Picker({ muted, onMute, onPick }: PickerProps): VNode {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const label = muted ? 'Reactions (muted)' : 'Reactions';

  const close = (): void => {
    if (document.activeElement?.closest('.reactions-tray')) opener.current?.focus();
    setOpen(false);
  };
  const closeThen = (task: () => void) => (): void => {
    close();
    task();
  };
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (!open || event.key !== 'Escape') return;
    event.preventDefault();
    close();
  };
  const closeIfLeft = ({ currentTarget, relatedTarget }: TargetedFocusEvent<HTMLElement>): void => {
    if (relatedTarget instanceof Node && !currentTarget.contains(relatedTarget)) setOpen(false);
  };

  return (
    <div onMouseDown={keepFocusAway} onKeyDown={closeOnEscape} onFocusOut={closeIfLeft}>
      <button
        ref={opener}
        type="button"
        class="button quiet reactions-opener"
        aria-label={label}
        aria-expanded={open}
        onClick={() => (open ? close() : setOpen(true))}
      >
        {open ? <Icon name="close" /> : <Smile struck={muted} />}
        <span>React</span>
      </button>
      {open && (
        <div class="reactions-tray" role="group" aria-label="Send a reaction">
          {REACTIONS.map((reaction) => (
            <button
              key={reaction}
              type="button"
              class="button quiet emoji"
              aria-label={FACES[reaction].label}
              title={FACES[reaction].label}
              onClick={closeThen(() => onPick(reaction))}
            >
              {FACES[reaction].emoji}
            </button>
          ))}
          <button type="button" class="button quiet mute" onClick={closeThen(onMute)}>
            <Smile struck={!muted} />
            {muted ? 'Unmute' : 'Mute'}
          </button>
        </div>
      )}
    </div>
  );
}

function Smile({ struck }: { struck: boolean }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <circle cx="12" cy="12" r="9.5" />
      <path d="M8 14q4 4 8 0M9 9v1M15 9v1" />
      {struck && <path d="M2 22L22 2" />}
    </svg>
  );
}
