import { useLayoutEffect, useState } from 'preact/hooks';
import { samePosition } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahState, SowEvent } from '../../../../shared/games/kalah/state.js';
import type { Update } from '../../../../shared/index.js';
import type { LiveRoom } from '../../../sdk/index.js';

/** A board that is further behind than this skips ahead. */
const MAX_LIVE_MOVES = 16;

export interface Move extends SowEvent {
  before: KalahState;
  after: KalahState;
}

/** The moves that stand, without those that were taken back. */
export const movesOf = (log: Update<Kalah>[]): Move[] =>
  log.reduce<Move[]>((moves, update, seq) => movesAfter(moves, log[seq - 1]?.state, update), []);

/** The latest moves that arrived live. They need no log, which may be late or denied. */
export function useLiveMoves(room: LiveRoom<Kalah>): Move[] {
  const [moves, setMoves] = useState<Move[]>([]);
  useLayoutEffect(() => {
    let seen = room.state;
    const stops = [
      room.onUpdate((update) => {
        const before = seen;
        seen = update.state;
        setMoves((moves) => movesAfter(moves, before, update).slice(-MAX_LIVE_MOVES));
      }),
      room.onChange(() => {
        // The game went on during a drop.
        if (!samePosition(seen, room.state)) setMoves([]);
        seen = room.state;
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [room]);
  return moves;
}

function movesAfter(
  moves: Move[],
  before: KalahState | undefined,
  { events: [event], state: after }: Update<Kalah>,
): Move[] {
  if (event?.type === 'sow' && before) return [...moves, { ...event, before, after }];
  return event?.type === 'takeback' ? moves.slice(0, -event.sowings) : moves;
}
