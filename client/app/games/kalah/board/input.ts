import type { ButtonHTMLAttributes } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Hole, Side } from '../../../../../shared/games/kalah/board.js';
import { facing, sameHole } from './frames.js';

/** A finger that rests this long on a pit is only looking. */
const HOLD_MS = 450;

interface PitInput {
  /** The pit under the mouse, a finger or the keyboard's focus. */
  pointed: Hole | null;
  forPit: (hole: Hole) => ButtonHTMLAttributes;
}

/** The pits are one tab stop, and the arrow keys move between them. */
export function usePitInput(pits: number, near: Side, choose: (hole: Hole) => unknown): PitInput {
  const [pointed, setPointed] = useState<Hole | null>(null);
  const [stop, setStop] = useState<Hole | null>(null);
  const touchedAt = useRef<number | null>(null);
  const buttons = useRef(new Map<string, HTMLElement | null>());
  useLayoutEffect(() => setStop(null), [near]);

  function neighbour(hole: Hole, key: string): Hole | undefined {
    const right = hole.side === near ? 1 : -1;
    if (key === 'ArrowRight') return { ...hole, pit: hole.pit + right };
    if (key === 'ArrowLeft') return { ...hole, pit: hole.pit - right };
    return key === 'ArrowUp' || key === 'ArrowDown' ? facing(hole, pits) : undefined;
  }

  const nameOf = ({ side, pit }: Hole): string => `${side} ${pit}`;
  const forPit = (hole: Hole): ButtonHTMLAttributes => ({
    ref: (button) => void buttons.current.set(nameOf(hole), button),
    tabIndex: sameHole(hole, stop ?? { side: near, pit: 0 }) ? 0 : -1,
    onPointerEnter: () => setPointed(hole),
    onPointerLeave: () => setPointed(null),
    onPointerDown: ({ pointerType, timeStamp }) => {
      touchedAt.current = pointerType === 'touch' ? timeStamp : null;
    },
    onContextMenu: (event) => {
      if (touchedAt.current !== null) event.preventDefault();
    },
    onClick: ({ timeStamp }) => {
      const held = timeStamp - (touchedAt.current ?? timeStamp) > HOLD_MS;
      touchedAt.current = null;
      if (!held) choose(hole);
    },
    onFocus: ({ currentTarget }) => {
      setStop(hole);
      if (currentTarget.matches(':focus-visible')) setPointed(hole);
    },
    onBlur: () => setPointed((now) => (now && sameHole(hole, now) ? null : now)),
    onKeyDown: (event) => {
      touchedAt.current = null;
      const next = neighbour(hole, event.key);
      if (!next) return;
      event.preventDefault();
      buttons.current.get(nameOf(next))?.focus();
    },
  });
  return { pointed, forPit };
}
