import type { Boards } from './boards.js';

const EXTRA_TURN = 10_000;

/**
 * A guess at how many more of the stones in play the mover will win than the opponent:
 * one for each extra move to choose from, and a quarter for each extra stone in the row.
 */
export function estimate(boards: Boards, board: number): number {
  const { pits } = boards;
  let stones = 0;
  let moves = 0;
  for (let pit = 0; pit < pits; pit++) {
    const own = boards.stones(board, pit);
    const other = boards.stones(board, pits + pit);
    stones += own - other;
    moves += filled(own) - filled(other);
  }
  const inPlay = boards.inPlay(board);
  return Math.max(-inPlay, Math.min(inPlay, moves + ((stones + 2) >> 2)));
}

/**
 * How early to try the move from `board` to `next`. Extra turns come first. After them come moves
 * that win stones and leave few replies, since those are the cheapest to prove good.
 */
export function promise(boards: Boards, board: number, pit: number, next: number): number {
  if (boards.again(next)) return EXTRA_TURN + pit;
  const { pits } = boards;
  let replies = 0;
  for (let reply = 0; reply < pits; reply++) replies += filled(boards.stones(next, reply));
  const gain = boards.gain(next);
  const pastStore = boards.stones(board, pit) + pit - pits;
  const quietCapture = pastStore < 0 && gain > 0;
  const spread = quietCapture ? -3 : Math.max(0, Math.min(pits, pastStore));
  return 16 * (gain - replies) + 4 * spread + pit;
}

/** 1 for a pit with stones, else 0. */
const filled = (stones: number): number => (0 - stones) >>> 31;
