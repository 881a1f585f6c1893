import type { Clock, Outcome } from '../../game/index.js';
import type { Capture, Position, Side, Winner } from './board.js';
import { rewind, type Past, type Rewound } from './past.js';

const PATIENCE_MS = 10 * 60_000;

export type Ending = 'board' | 'resignation' | 'time' | 'agreement' | 'abandonment' | 'abort';

export interface KalahState extends Position {
  winner: Winner | null;
  capture: Capture;
  /** When the side to move got the move. */
  movedAt: number;
  clock?: Clock;
  /** The side whose offer of a draw stands. */
  drawOffer?: Side;
  ending?: Ending;
  /** Absent between two seated people. */
  table?: 'open' | 'computer';
  /** The sides that have yet to move. While there are any, the game can be aborted. */
  unmoved?: Side[];
  /** Absent at the end, and in a game that version 0.1.0 began. */
  past?: Past;
  /** The side whose request for a takeback stands. */
  takebackOffer?: Side;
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
  | { type: 'offer-draw' | 'decline-draw' | 'offer-takeback' | 'decline-takeback'; seat: Side }
  | { type: 'takeback'; seat: Side; sowings: number }
  | { type: 'end'; winner: Winner; ending: Ending };

export type KalahOutcome = Outcome<KalahState, KalahEvent>;

/** When the waiting side may claim the win. A running clock settles that by itself. */
export function claimableAt({ clock, movedAt }: KalahState): number | null {
  return clock?.running ? null : movedAt + PATIENCE_MS;
}

/** Where a takeback for this side would lead, or `null` if there can be none. */
export function takebackFor(state: KalahState, side: Side): Rewound | null {
  const { past, table } = state;
  return past ? rewind(state, past, table === 'open' ? undefined : side) : null;
}

/** In an open room nobody acts for the waiting side, so any answer counts as theirs. */
export function mayAnswerDraw({ drawOffer, table }: KalahState, side: Side): boolean {
  return drawOffer !== undefined && (drawOffer !== side || table === 'open');
}
