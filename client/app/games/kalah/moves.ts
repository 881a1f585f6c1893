import { useLayoutEffect, useState } from 'preact/hooks';
import { samePosition } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahEvent, KalahState, SowEvent } from '../../../../shared/games/kalah/state.js';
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

interface Seen {
  moves: Move[];
  latest?: KalahEvent;
}

/** The last moves and the last event that arrived live. They need no log, which may be late or denied. */
export function useSeenLive(room: LiveRoom<Kalah>): Seen {
  const [seen, setSeen] = useState<Seen>({ moves: [] });
  useLayoutEffect(() => {
    let { seq, state } = room;
    const stops = [
      room.onUpdate((update) => {
        const before = state;
        ({ seq, state } = update);
        setSeen(({ moves, latest }) => ({
          moves: movesAfter(moves, before, update).slice(-MAX_LIVE_MOVES),
          latest: update.events[0] ?? latest,
        }));
      }),
      room.onChange(() => {
        // The game went on during a drop.
        if (seq !== room.seq || !samePosition(state, room.state)) setSeen({ moves: [] });
        ({ seq, state } = room);
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [room]);
  return seen;
}

function movesAfter(
  moves: Move[],
  before: KalahState | undefined,
  { events: [event], state: after }: Update<Kalah>,
): Move[] {
  if (event?.type === 'sow' && before) return [...moves, { ...event, before, after }];
  return event?.type === 'takeback' ? moves.slice(0, -event.sowings) : moves;
}
