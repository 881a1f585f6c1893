import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../shared/index.js';

const SEED = '000102030405060708090a0b0c0d0e0f';

function tally(draw, times) {
  const counts = new Map();
  for (let n = 0; n < times; n++) {
    const value = String(draw());
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts.values()];
}

test('each draw is the SHA-256 of a counter and the whole seed', () => {
  const hash = (n) => createHash('sha256').update(`${n}:${SEED}`).digest();
  const random = new Random(SEED);
  expect(random.float() * 2 ** 53).toBe(
    Number(hash(0).readBigUInt64BE() >> 43n) * 2 ** 32 + hash(0).readUInt32BE(4),
  );
  expect(random.nextSeed()).toBe(hash(1).toString('hex', 0, 16));
  expect(random.nextSeed()).toBe(hash(2).toString('hex', 0, 16));
});

test('a whole number stays within its bounds', () => {
  const bound = fc.integer({ min: -(2 ** 51), max: 2 ** 51 });
  fc.assert(
    fc.property(fc.string(), bound, bound, (seed, a, b) => {
      const drawn = new Random(seed).int(Math.min(a, b), Math.max(a, b));
      expect(drawn).toSatisfy((n) => Number.isInteger(n) && (n - a) * (n - b) <= 0);
    }),
  );
});

test.each([
  ['int', (random) => random.int(1, 6)],
  ['pick', (random) => random.pick([undefined, null, 0, 'a', [1], [[2], 3]])],
  ['shuffle', (random) => random.shuffle(Object.freeze(['a', 'b', 'c']))],
  // Three quarters of the 53 bits: taking a remainder alone would favour the lowest third.
  ['a huge int', (random) => Math.floor(random.int(0, 6 * 2 ** 50 - 1) / 2 ** 50)],
])('%s gives each of six results about equally often', (_name, draw) => {
  const random = new Random(SEED);
  const counts = tally(() => draw(random), 6000);
  expect(counts).toHaveLength(6);
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(120);
});

test('a shuffle keeps nested lists whole', () => {
  expect(new Random(SEED).shuffle([[1, 2], [3]]).sort()).toEqual([[1, 2], [3]]);
});

test('a draw that makes no sense says so', () => {
  const random = new Random(SEED);
  expect(() => random.int(2, 1)).toThrow('Cannot draw a whole number from 2 to 1.');
  expect(() => random.int(0.5, 2.5)).toThrow(RangeError);
  expect(() => random.pick([])).toThrow('empty list');
  expect(() => new Random(undefined)).toThrow('A seed is a string, not undefined.');
});
