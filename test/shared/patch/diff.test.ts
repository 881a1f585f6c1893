import fc from 'fast-check';
import stock from 'fast-json-patch';
import { describe, expect, test } from 'vitest';
import { applyPatch } from '../../../shared/patch/apply.js';
import { copyJson, copyOnto } from '../../../shared/patch/copy.js';
import { diff } from '../../../shared/patch/diff.js';
import { writeOperations } from '../../../shared/patch/operation.js';
import { cases } from '../../cases/patches.json';
import { frozen } from '../../support/frozen.js';

const PADDING = 'x'.repeat(2000);
const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** The patch as it arrives, once it is known to give exactly the text of `after`. */
function patchBetween(before, after) {
  const patch = JSON.parse(`[${writeOperations(diff(before, after, ''))}]`);
  const patched = applyPatch(frozen(throughJson(before)), frozen(patch));
  expect(JSON.stringify(patched)).toBe(JSON.stringify(after));
  return patch;
}

test.for(cases)('$name', ({ from, to, ops }) => {
  const padded = (json) => JSON.parse(`{"padding":"${PADDING}",${json.slice(1)}`);
  const patch = patchBetween(padded(from), padded(to));
  expect(patch.length).toBeLessThanOrEqual(ops ?? Infinity);
  expect(JSON.stringify(patch)).not.toContain(PADDING);
});

describe('for any two values', () => {
  // Few keys and leaves, so that two values have much in common. Long leaves make patches pay.
  const keys = ['a', 'b', 'c', '0', '1', '10', '01', '-', '', '~1', 'a/b', 'toJSON', '4294967295'];
  const valuesWith = (key) =>
    fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3, depthSize: 'medium' },
        fc.constantFrom(null, true, 0, 1, 0.5, '', 'a'.repeat(200), 'b'.repeat(200)),
        fc.array(tie('value'), { maxLength: 8 }),
        fc.array(fc.tuple(key, tie('value')), { maxLength: 6 }).map(Object.fromEntries),
      ),
    })).value;

  /** Most of `a`, with parts of `b`, and with items and keys moved, dropped and added. */
  function blend(a, b, draw) {
    if (typeof a !== 'object' || a === null) return draw(5) === 0 ? b : a;
    const parts = Object.entries(a).map(([key, part]) => [key, blend(part, b, draw)]);
    while (draw(3) === 0) {
      const moved = parts.splice(draw(parts.length + 1), draw(3));
      const added = [moved, [], [[keys[draw(keys.length)], b]]][draw(3)];
      parts.splice(draw(parts.length + 1), 0, ...added);
    }
    return Array.isArray(a) ? parts.map(([, part]) => part) : Object.fromEntries(parts);
  }

  const pairsOf = (value) =>
    fc.oneof(
      fc.tuple(value, value),
      fc.tuple(value, value, fc.infiniteStream(fc.noBias(fc.nat()))).map(([a, b, dice]) => {
        let left = 200;
        return [a, blend(a, b, (sides) => (left-- > 0 ? dice.next().value % sides : 1 % sides))];
      }),
    );
  const anyJson = fc.jsonValue({ maxDepth: 3 }).map(throughJson);

  test('the patch gives exactly the second, and is never much longer than it', () => {
    const value = valuesWith(fc.constantFrom(...keys, '__proto__', 'constructor'));
    const property = fc.property(fc.oneof(pairsOf(value), pairsOf(anyJson)), ([a, b]) => {
      const patch = patchBetween(a, b);
      expect(JSON.stringify(patch).length).toBeLessThan(JSON.stringify(b).length * 1.25 + 100);
    });
    fc.assert(property, { numRuns: 1500 });
  });

  test('a copy of the second onto the first is exactly the second', () => {
    const value = valuesWith(fc.constantFrom(...keys, '__proto__', 'constructor'));
    const property = fc.property(pairsOf(value), ([a, b]) => {
      expect(JSON.stringify(copyOnto(frozen(a), b))).toBe(JSON.stringify(b));
    });
    fc.assert(property, { numRuns: 300 });
  });

  test('a stock library reaches an equal value', () => {
    const property = fc.property(pairsOf(valuesWith(fc.constantFrom(...keys))), ([a, b]) => {
      const patch = throughJson(diff(a, b, '/state'));
      const { newDocument } = stock.applyPatch({ state: throughJson(a) }, patch, true);
      expect(JSON.stringify(newDocument.state)).toBe(JSON.stringify(b));
    });
    fc.assert(property, { numRuns: 500 });
  });
});

describe('what JSON changes', () => {
  const odd = [
    undefined,
    NaN,
    () => 1,
    new Date(0),
    new Set([1]),
    { toJSON: () => 'it' },
    -0,
    Object.create({ a: 1 }),
  ];
  const sound = [null, 0, {}, [], { toJSON: 'it' }, { a: 1 }];

  test('is patched as JSON has it, on either side', () => {
    for (const was of [...odd, ...sound]) {
      for (const is of [...odd, ...sound]) {
        const around = (part) => ({ PADDING, part, last: 1, list: [PADDING, part] });
        patchBetween(around(was), around(is));
      }
    }
  });
});

describe('a list', () => {
  const things = Array.from({ length: 500 }, (_, id) => ({ id, name: `thing ${id}`, x: 0 }));
  const numbers = things.map(({ id }) => id);
  const moved = (list) => list.map((thing) => (thing.id % 50 === 7 ? { ...thing, x: 1 } : thing));
  const board = Array(400).fill(0).with(20, 1).with(300, 2);

  test.for([
    ['whose things move', things, moved(things), 10],
    ['that loses things while others move', things, moved(things.filter(({ id }) => id % 100)), 15],
    ['that loses a block', things, things.toSpliced(100, 30), 30],
    ['that gains a block', numbers, numbers.toSpliced(100, 0, ...Array(9).fill(-1)), 9],
    ['that is a window on the latest', numbers, [...numbers.slice(1), 500], 2],
    ['that is a board', board, board.with(20, 0).with(21, 1), 2],
    ['that is emptied', things, [], 1],
    ['that is shuffled', numbers, numbers.map((n) => (n * 7919) % 500), 1],
  ])('%s takes few operations', ([, before, after, count]) => {
    expect(
      patchBetween({ PADDING, list: before }, { PADDING, list: copyJson(after) }),
    ).toHaveLength(count);
  });
});

test('a part that is the same object is not looked at', () => {
  const unread = {
    get x() {
      throw new Error('It was read.');
    },
  };
  expect(diff({ unread, n: 1 }, { unread, n: 2 }, '')).toEqual([
    { op: 'replace', path: '/n', value: 2 },
  ]);
});

test('a chain as long as JSON takes can be patched', () => {
  const chain = (end) => Array.from({ length: 1500 }).reduce((previous) => ({ previous }), end);
  expect(patchBetween(chain(1), chain(2))).toHaveLength(1);
});

test('a patched value shares what did not change', () => {
  const before = { kept: { a: 1 }, changed: { a: 1 } };
  const after = applyPatch(before, [{ op: 'replace', path: '/changed/a', value: 2 }]);
  expect(after.kept).toBe(before.kept);
});

test.for([
  { op: 'replace', path: '/missing', value: 1 },
  { op: 'remove', path: '/list/1' },
  { op: 'add', path: '/list/2', value: 1 },
  { op: 'add', path: '/list/length', value: 0 },
  { op: 'add', path: '/text/0', value: 1 },
  { op: 'add', path: '/__proto__/polluted', value: 1 },
  { op: 'add', path: '/constructor/prototype/polluted', value: 1 },
])('$op at $path does not apply', (operation) => {
  expect(() => applyPatch({ list: [1], text: 'a' }, [operation])).toThrow('does not apply');
});

test('a copy shares nothing, and keeps a key named __proto__', () => {
  const json = '{"b":[{"a":null}],"__proto__":{"x":[1]}}';
  const original = frozen(JSON.parse(json));
  const copy = copyJson(original);
  expect(JSON.stringify(copy)).toBe(json);
  copy.b[0].a = 1;
  copy.__proto__.x.push(2);
  expect(JSON.stringify(original)).toBe(json);
});

test('a comparison that finds too many changes gives up', () => {
  const state = (x) => ({ PADDING, things: Array(10).fill({ PADDING, x }) });
  expect(diff(state(0), state(1), '/state', 10)).toHaveLength(10);
  expect(diff(state(0), state(1), '/state', 9)).toEqual([
    { op: 'replace', path: '/state', value: state(1) },
  ]);
});
