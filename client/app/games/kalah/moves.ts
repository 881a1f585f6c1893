import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahState, SowEvent } from '../../../../shared/games/kalah/state.js';
import type { Update } from '../../../../shared/index.js';

export interface Move extends SowEvent {
  before: KalahState;
  after: KalahState;
}

/** The moves that stand, without those that were taken back. */
export function movesOf(log: Update<Kalah>[]): Move[] {
  const moves: Move[] = [];
  log.forEach(({ events: [event], state: after }, seq) => {
    const before = log[seq - 1]?.state;
    if (event?.type === 'sow' && before) moves.push({ ...event, before, after });
    if (event?.type === 'takeback') moves.splice(-event.sowings);
  });
  return moves;
}
