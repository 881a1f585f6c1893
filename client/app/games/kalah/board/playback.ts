import { useLayoutEffect, useMemo, useReducer, useRef } from 'preact/hooks';
import {
  positionOf,
  samePosition,
  type Position,
} from '../../../../../shared/games/kalah/board.js';
import { playSound, prefersReducedMotion } from '../../../kit/index.js';
import type { Move } from '../moves.js';
import { sowingSteps, still, type Frame, type Step } from './frames.js';

/** Without animation, a move stays on the board this long before the next may replace it. */
const CALM_MS = 500;

interface Playback {
  /** The move that the board is showing, and its present frame. */
  move?: Move;
  frame?: Frame;
}

/**
 * Brings the board to `target`: move by move if `moves` lead there from what it shows, and
 * otherwise at once. No position occurs twice among the moves that stand, so a position names a move.
 */
export function usePlayback(target: Position, moves: Move[]): Playback {
  const cursor = useRef<{ from: Position; step: number; of?: string }>({ from: target, step: 0 });
  const [, redraw] = useReducer<number, null>((count) => count + 1, 0);
  const index = moves.findIndex(({ before }) => samePosition(before, cursor.current.from));
  const waiting = moves.length - 1 - index;
  const calm = prefersReducedMotion();
  const arrived = samePosition(cursor.current.from, target);
  const move = document.hidden || arrived ? undefined : moves[index];
  // A predicted move goes on playing when the server's takes its place.
  const name = move && JSON.stringify([positionOf(move.before), move.pit]);
  if (!move) cursor.current = { from: target, step: 0 };
  else if (name !== cursor.current.of) {
    cursor.current = { from: move.before, step: 0, of: name };
  }

  const steps = useMemo((): Step[] => {
    if (!move) return [];
    if (calm) return [{ frame: still(move.after), ms: CALM_MS }];
    return sowingSteps(move.before, move.pit, move.before.capture);
  }, [name]);
  const step = steps[cursor.current.step];

  useLayoutEffect(() => {
    if (!move || !step) return undefined;
    const { from, step: at } = cursor.current;
    sound(step.frame, at);
    const advance = (): void => {
      const done = at === steps.length - 1;
      cursor.current = done ? { from: move.after, step: 0 } : { from, step: at + 1, of: name };
      redraw(null);
    };
    // A running clock does not wait for the picture.
    const haste = calm ? 1 : (move.after.clock?.running ? 1.6 : 1) + waiting / 3;
    const timer = setTimeout(advance, step.ms / haste);
    return () => clearTimeout(timer);
  }, [step]);

  const atRest = calm && waiting === 0;
  return move && step && !atRest ? { move, frame: step.frame } : {};
}

function sound({ hand, taken }: Frame, step: number): void {
  if (taken) playSound({ hz: 330, toHz: 660, ms: 220, wave: 'triangle' });
  else if (hand && step > 0) {
    playSound({ hz: 700 + step * 25, toHz: 300, ms: 45, wave: 'triangle', volume: 0.1 });
  }
}
