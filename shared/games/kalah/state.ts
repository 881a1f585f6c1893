import type { Clock } from '../../game/index.js';
import type { Capture, Position, Side, Winner } from './board.js';

const PATIENCE_MS = 10 * 60_000;

export type Ending = 'board' | 'resignation' | 'time' | 'agreement' | 'abandonment';

export interface KalahState extends Position {
  winner: Winner | null;
  capture: Capture;
  /** When the side to move got the move. */
  movedAt: number;
  clock?: Clock;
  /** The side whose offer of a draw stands. */
  drawOffer?: Side;
  ending?: Ending;
}

export interface SowEvent {
  type: 'sow';
  seat: Side;
  pit: number;
  captured: number;
  again: boolean;
}

export type KalahEvent =
  | SowEvent
  | { type: 'offer-draw' | 'decline-draw'; seat: Side }
  | { type: 'end'; winner: Winner; ending: Ending };

/** When the waiting side may claim the win. A running clock settles that by itself. */
export function claimableAt({ clock, movedAt }: KalahState): number | null {
  return clock?.running ? null : movedAt + PATIENCE_MS;
}
