import type { Boards } from './boards.js';

// What each feature adds to a move's promise, tuned for the smallest proofs.
const EXTRA_TURN = 10_000;
const STONE = 16;
const REPLY = -16;
const CAPTURE = 4;
const PIT_FED = 4;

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
 * How early to try a move, judged without playing it. Extra turns come first. After them come
 * moves that win stones and leave few replies, since those are the cheapest to prove good.
 */
export function promise(boards: Boards, board: number, pit: number): number {
  const { pits } = boards;
  const lap = 2 * pits + 1;
  const reach = pit + boards.stones(board, pit);
  const last = reach < lap ? reach : reach % lap;
  if (last === pits) return EXTRA_TURN + pit;

  const pitsFed = Math.max(0, Math.min(pits, reach - pits));
  let replies = pitsFed;
  for (let reply = pitsFed; reply < pits; reply++) {
    replies += filled(boards.stones(board, pits + reply));
  }

  let bonus = reach > pits ? STONE : 0;
  if (last < pits && reach - pit <= lap && (last === pit || boards.stones(board, last) === 0)) {
    const prey = boards.stones(board, 2 * pits - 1 - last) + filled(pitsFed);
    if (prey > 0 || boards.capturesAlone) bonus += CAPTURE + prey * STONE;
    replies -= filled(prey);
  }
  return bonus + replies * REPLY + pitsFed * PIT_FED + pit;
}

/** 1 for a pit with stones, else 0. */
const filled = (stones: number): number => (0 - stones) >>> 31;
