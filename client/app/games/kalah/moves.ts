import type { Position } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahEvent, KalahState, SowEvent } from '../../../../shared/games/kalah/state.js';
import type { Update } from '../../../../shared/index.js';

export interface Move extends SowEvent {
  before: KalahState;
  after: KalahState;
}

export function movesOf(log: Update<Kalah>[]): Move[] {
  return log.flatMap(({ events, state: after }, seq) => {
    const before = log[seq - 1]?.state;
    const sown = events.find((event: KalahEvent) => event.type === 'sow');
    return before && sown ? [{ ...sown, before, after }] : [];
  });
}

/** Leaves out the rest of a state. */
export const positionOf = ({ pits, stores, turn }: Position): Position => ({ pits, stores, turn });

export const samePosition = (a: Position, b: Position): boolean =>
  JSON.stringify(positionOf(a)) === JSON.stringify(positionOf(b));
