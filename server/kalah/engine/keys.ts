import { MAX_STONES } from '../../../shared/kalah/limits.js';
import { MAX_PITS, type Boards } from './boards.js';

/** A prime so small that a term for every cell still adds up exactly in a double. */
const MODULUS = 2 ** 49 - 81;

const COLUMNS = MAX_STONES + 2;

/** By cell and count: the ways to put fewer than `count` stones in the cells up to this one. */
const ways = new Float64Array(2 * MAX_PITS * COLUMNS);

/** By cell: the most stones for which `ways` has not wrapped around. */
const exactUpTo = Array.from({ length: 2 * MAX_PITS }, () => MAX_STONES);

for (let cell = 0; cell < 2 * MAX_PITS; cell++) {
  for (let count = 1; count < COLUMNS; count++) {
    const at = cell * COLUMNS + count;
    const sum = (ways[at - 1] ?? 0) + (ways[at - COLUMNS] ?? 1);
    ways[at] = sum % MODULUS;
    if (sum >= MODULUS) exactUpTo[cell] = Math.min(exactUpTo[cell] ?? 0, count - 2);
  }
}

/**
 * A board's place, from 1, in the list of all boards of its size, so that no two share a key.
 * Where that number is too large for a double, the key is a hash, and negative to show it.
 */
export function keyOf(boards: Boards, board: number): number {
  const cells = 2 * boards.pits;
  let key = 1;
  let stones = 0;
  for (let cell = 0; cell < cells; cell++) {
    stones += boards.stones(board, cell);
    key += ways[cell * COLUMNS + stones] ?? 0;
  }
  return stones <= (exactUpTo[cells - 1] ?? 0) ? key : -key;
}
