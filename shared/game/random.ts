import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

const SEED_BYTES = 16;
const SPAN = 2 ** 53;

/** Chance that owes nothing to any seed. */
export interface Dice {
  /** From 0 up to 1, which is left out. */
  float(): number;
  nextSeed(): string;
}

let standIn: Dice | undefined;

/** Has every `Random` ignore its seed during `run`, so that trying a move out foretells nothing. */
export function withDice<Result>(dice: Dice, run: () => Result): Result {
  const before = standIn;
  standIn = dice;
  try {
    return run();
  } finally {
    standIn = before;
  }
}

/**
 * Chance from a seed. Make one inside a rule, draw from it, and keep `nextSeed()` in the state.
 * Each draw is a SHA-256 hash of the seed and a counter, so no draw says anything about another.
 */
export class Random {
  readonly #seed: string;
  #draws = 0;

  constructor(seed: string) {
    if (typeof seed !== 'string') throw new TypeError(`A seed is a string, not ${typeof seed}.`);
    this.#seed = seed;
  }

  /** From 0 up to 1, which is left out. */
  float(): number {
    return this.#bits() / SPAN;
  }

  /** A whole number. Both ends are included. */
  int(min: number, max: number): number {
    const count = max - min + 1;
    if (![min, max, count].every(Number.isSafeInteger) || count < 1) {
      throw new RangeError(`Cannot draw a whole number from ${min} to ${max}.`);
    }
    // Past the last multiple of `count`, low results would come up once more than high ones.
    const fairBelow = SPAN - (SPAN % count);
    for (;;) {
      const bits = this.#bits();
      if (bits < fairBelow) return min + (bits % count);
    }
  }

  pick<Item>(items: readonly Item[]): Item {
    const index = items.length > 0 ? this.int(0, items.length - 1) : 0;
    for (const item of items.slice(index, index + 1)) return item;
    throw new RangeError('Cannot pick from an empty list.');
  }

  /** A copy in random order. */
  shuffle<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.int(0, left.length - 1), 1));
  }

  /** A fresh secret seed, for the state to keep until the next rule that needs chance. */
  nextSeed(): string {
    return standIn?.nextSeed() ?? bytesToHex(this.#hash().subarray(0, SEED_BYTES));
  }

  #bits(): number {
    if (standIn) return Math.floor(standIn.float() * SPAN);
    const words = new DataView(this.#hash().buffer);
    return (words.getUint32(0) >>> 11) * 2 ** 32 + words.getUint32(4);
  }

  #hash(): Uint8Array {
    return sha256(utf8ToBytes(`${this.#draws++}:${this.#seed}`));
  }
}
