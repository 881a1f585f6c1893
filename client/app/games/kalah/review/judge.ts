import type { Analysis } from '../../../../../shared/games/kalah/analysis.js';
import { countStones, type Position } from '../../../../../shared/games/kalah/board.js';

/** What a position is worth: the final store margin for side 0, after best play. */
export interface Evaluation {
  margin: number;
  exact: boolean;
  /** From -1 to 1. It levels off, since a won game is won by any margin. */
  advantage: number;
  /** The best move, unless the game is over. */
  best?: number;
}

export interface Verdict {
  word: 'mistake' | 'blunder';
  sign: string;
  /** How much of the final margin the move gave away. */
  cost: number;
}

/** In `advantage`. On the standard board, from level, these are margins of 4 and 8. */
const DROP = { mistake: 0.28, blunder: 0.55 };

/** Without an analysis, the position must be a final one. */
export function evaluate({ pits, stores, turn }: Position, analysis?: Analysis): Evaluation {
  const margin = analysis ? (turn === 0 ? analysis.value : -analysis.value) : stores[0] - stores[1];
  const decisive = Math.max(4, countStones([...pits.flat(), ...stores]) / 6);
  const advantage = Math.tanh(margin / decisive);
  return { margin, advantage, exact: analysis?.exact ?? true, best: analysis?.pit };
}

export function judge(
  { seat, pit }: { seat: number; pit: number },
  before?: Evaluation,
  after?: Evaluation,
): Verdict | undefined {
  // Two short searches can disagree, which is no fault of a player who found the best move.
  if (!before || !after || pit === before.best) return undefined;
  const sign = seat === 0 ? 1 : -1;
  const cost = sign * (before.margin - after.margin);
  const drop = sign * (before.advantage - after.advantage);
  const proven = before.exact && after.exact;
  const resultLost = proven ? sign * (Math.sign(before.margin) - Math.sign(after.margin)) : 0;
  if (drop >= DROP.blunder || resultLost === 2) return { word: 'blunder', sign: '??', cost };
  if (drop >= DROP.mistake || resultLost === 1) return { word: 'mistake', sign: '?', cost };
  return undefined;
}
