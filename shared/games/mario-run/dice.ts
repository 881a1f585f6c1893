const GOLDEN_RATIO = 0x9e3779b9;
const WORD = 0x1_0000_0000;

function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** Chance that depends only on the integers it was made from. */
export class Dice {
  #state = 0;

  constructor(...seeds: number[]) {
    for (const word of seeds.flatMap((seed) => [seed >>> 0, Math.floor(seed / WORD)])) {
      this.#state = scramble((this.#state ^ word) + GOLDEN_RATIO);
    }
  }

  /** Both ends are included. */
  roll(min: number, max: number): number {
    this.#state = (this.#state + GOLDEN_RATIO) >>> 0;
    return min + (scramble(this.#state) % (max - min + 1));
  }

  chance(percent: number): boolean {
    return this.roll(1, 100) <= percent;
  }

  shuffled<Value>(values: readonly Value[]): Value[] {
    const result: Value[] = [];
    for (const value of values) result.splice(this.roll(0, result.length), 0, value);
    return result;
  }
}
