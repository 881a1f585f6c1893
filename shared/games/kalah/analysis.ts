import type { Capture, Position } from './board.js';

export interface AnalysisRequest {
  position: Position;
  capture?: Capture;
  timeMs?: number;
}

export interface Analysis {
  /** The final store margin for the side to move. */
  value: number;
  /** Whether `value` is proven rather than estimated. */
  exact: boolean;
  /** The best move. */
  pit: number;
  /** Best play by both sides, beginning with `pit`. */
  line: number[];
}
