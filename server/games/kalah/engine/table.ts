import { MAX_STONES } from '../../../../shared/games/kalah/limits.js';
import type { Boards } from './boards.js';
import { Keys } from './keys.js';

/** The depth of a search with no horizon, and of the bounds that it proves. */
export const TO_THE_END = 255;

export const MISSING = -1;
export const NO_PIT = 255;

// An entry is 16 bytes: a key of 8, two bounds of 2, and four single bytes.
const ENTRY_BYTES = 16;
const LOWER = 4;
const UPPER = 5;
const LOWER_DEPTH = 12;
const UPPER_DEPTH = 13;
const PIT = 14;
const EFFORT = 15;

/** The transposition table: a lower and an upper bound for each board, each with its own depth. */
export class Table {
  private readonly keys: Keys;
  private readonly doubles: Float64Array;
  private readonly shorts: Int16Array;
  private readonly shift: number;

  /** Takes over `bytes`, whose length is a power of two. */
  constructor(
    boards: Boards,
    private readonly bytes: Uint8Array,
  ) {
    bytes.fill(0);
    this.keys = new Keys(boards);
    this.doubles = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
    this.shorts = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
    this.shift = Math.clz32(bytes.length / ENTRY_BYTES) + 1;
  }

  /** The board's entry, or `MISSING`. Look a board up before you save anything about it. */
  lookUp(board: number): number {
    this.keys.compute(board);
    return this.find(board);
  }

  lower(entry: number): number {
    return this.shorts[entry * 8 + LOWER] ?? 0;
  }

  upper(entry: number): number {
    return this.shorts[entry * 8 + UPPER] ?? 0;
  }

  lowerDepth(entry: number): number {
    return this.bytes[entry * ENTRY_BYTES + LOWER_DEPTH] ?? 0;
  }

  upperDepth(entry: number): number {
    return this.bytes[entry * ENTRY_BYTES + UPPER_DEPTH] ?? 0;
  }

  /** The move that reached the lower bound, or `NO_PIT`. */
  pit(entry: number): number {
    return entry === MISSING ? NO_PIT : (this.bytes[entry * ENTRY_BYTES + PIT] ?? NO_PIT);
  }

  saveLower(board: number, value: number, depth: number, nodes: number, pit: number): void {
    const entry = this.claim(board, nodes);
    this.shorts[entry * 8 + LOWER] = value;
    this.bytes[entry * ENTRY_BYTES + LOWER_DEPTH] = this.trusted(board, depth);
    this.bytes[entry * ENTRY_BYTES + PIT] = pit;
  }

  saveUpper(board: number, value: number, depth: number, nodes: number): void {
    const entry = this.claim(board, nodes);
    this.shorts[entry * 8 + UPPER] = value;
    this.bytes[entry * ENTRY_BYTES + UPPER_DEPTH] = this.trusted(board, depth);
  }

  /** Two boards may share a hash, so no proof may rest on one. */
  private trusted(board: number, depth: number): number {
    return this.keys.isUnique(board) ? depth : Math.min(depth, TO_THE_END - 1);
  }

  /** A board can be in this entry or its neighbour, `entry ^ 1`. */
  private home(board: number): number {
    return Math.imul((this.keys.values[board] ?? 0) | 0, 0x9e3779b1) >>> this.shift;
  }

  private find(board: number): number {
    const key = this.keys.values[board];
    const entry = this.home(board);
    if (this.doubles[entry * 2] === key) return entry;
    return this.doubles[(entry ^ 1) * 2] === key ? entry ^ 1 : MISSING;
  }

  /** The board's entry. A new one replaces the neighbour that took less effort to work out. */
  private claim(board: number, nodes: number): number {
    const { bytes, shorts } = this;
    const effort = 32 - Math.clz32(nodes);
    let entry = this.find(board);
    if (entry !== MISSING) {
      bytes[entry * ENTRY_BYTES + EFFORT] = Math.max(effort, this.effort(entry));
      return entry;
    }
    entry = this.home(board);
    if (this.effort(entry ^ 1) < this.effort(entry)) entry ^= 1;
    this.doubles[entry * 2] = this.keys.values[board] ?? 0;
    shorts[entry * 8 + LOWER] = -MAX_STONES;
    shorts[entry * 8 + UPPER] = MAX_STONES;
    bytes[entry * ENTRY_BYTES + PIT] = NO_PIT;
    bytes[entry * ENTRY_BYTES + EFFORT] = effort;
    return entry;
  }

  private effort(entry: number): number {
    return this.bytes[entry * ENTRY_BYTES + EFFORT] ?? 0;
  }
}
