import { MAX_STONES } from '../../../../shared/games/kalah/limits.js';
import { BOARD_COUNT, type Boards } from './boards.js';

/** A prime so small that a term for each of 16 cells still adds up exactly in a double. */
const MODULUS = 2 ** 49 - 81;

const COUNTS = MAX_STONES + 1;

/**
 * A board's key is its place in the list of all boards of its size, so no two share one.
 * Only where that number outgrows a double does the key become a hash.
 */
export class Keys {
  /** By board. They stay in an array because a double that is passed around gets allocated. */
  readonly values = new Float64Array(BOARD_COUNT);

  /** By cell and count: the ways to put fewer stones than that in the cells up to this one. */
  private readonly ways: Float64Array;
  private readonly uniqueBelow: number = COUNTS;

  constructor(private readonly boards: Boards) {
    const ways = (this.ways = new Float64Array(2 * boards.pits * COUNTS));
    for (let cell = 0; cell < 2 * boards.pits; cell++) {
      for (let count = 1; count < COUNTS; count++) {
        const at = cell * COUNTS + count;
        const sum = (ways[at - 1] ?? 0) + (cell === 0 ? 1 : (ways[at - COUNTS] ?? 0));
        ways[at] = sum % MODULUS;
        if (sum >= MODULUS) this.uniqueBelow = Math.min(this.uniqueBelow, count);
      }
    }
  }

  isUnique(board: number): boolean {
    return this.boards.inPlay(board) < this.uniqueBelow;
  }

  /** No key is 0, and a hash is negative so that it never passes for a unique key. */
  compute(board: number): void {
    const { boards, ways } = this;
    let key = 1;
    for (let cell = 0, stones = 0; cell < 2 * boards.pits; cell++) {
      stones += boards.stones(board, cell);
      key += ways[cell * COUNTS + stones] ?? 0;
    }
    this.values[board] = this.isUnique(board) ? key : -key;
  }
}
