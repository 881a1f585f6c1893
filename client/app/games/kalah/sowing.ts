import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { positionOf, samePosition, sow } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { isShortcut, showError } from '../../kit/index.js';
import { actingSide, afterDoublePress } from './acting.js';
import type { Move } from './moves.js';

interface Sowing {
  /** The moves that lead from the room's state to its prediction. */
  ahead: Move[];
  /** Present while a move can be made in the predicted position. */
  play?: ((pit: number) => void) | undefined;
}

export function useSowing(room: LiveRoom<Kalah>): Sowing {
  const [unanswered, setUnanswered] = useState<Move[]>([]);
  const [pressed, setPressed] = useState(false);
  const refused = useRef<Move>(null);
  const { state, predicted: before } = room;

  function play(pit: number): void {
    const { position, captured, again } = sow(before, pit, before.capture);
    const after = { ...before, ...position };
    const move: Move = { type: 'sow', seat: before.turn, pit, captured, again, before, after };
    setUnanswered((moves) => [...moves, move]);
    // The position keeps an extra move from being played without the one that earned it.
    void room
      .act({ type: 'sow', pit, ifPosition: positionOf(before) })
      .catch((error: unknown) => {
        // A move behind a refused one fails too, for a reason that says less.
        if (refused.current !== unanswered.at(-1)) showError(error);
        refused.current = move;
      })
      .finally(() => setUnanswered((moves) => moves.filter((other) => other !== move)));
    setPressed(true);
    void afterDoublePress().then(() => setPressed(false));
  }

  const first = unanswered.findIndex((move) => samePosition(move.before, state));
  const last = unanswered.findIndex((move) => samePosition(move.after, before));
  // After a drop, a move is under way without being predicted.
  const moved = unanswered.some((move) => samePosition(move.before, before));
  return {
    ahead: first < 0 ? [] : unanswered.slice(first, last + 1),
    play: actingSide(room) === before.turn && !moved && !pressed ? play : undefined,
  };
}

/** Sows a pit by its number. */
export function useNumberKeys(room: LiveRoom<Kalah>, play: Sowing['play']): void {
  useLayoutEffect(() => {
    if (!play) return undefined;
    const { pits, turn } = room.predicted;
    const onKey = (event: KeyboardEvent): void => {
      const pit = Number(event.key) - 1;
      if (pits[turn][pit] && !event.repeat && isShortcut(event)) play(pit);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
