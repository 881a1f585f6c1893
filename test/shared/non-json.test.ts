import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forEachNonJson } from '../../shared/game/non-json.js';

function problemsOf(value) {
  const found = [];
  forEachNonJson(value, (path, problem) => found.push(`${path.join('.')} ${problem}`));
  return found;
}

test('nothing is reported of what came from JSON', () => {
  fc.assert(
    fc.property(fc.json(), (json) => void expect(problemsOf(JSON.parse(json))).toEqual([])),
  );
});

test('odd objects are named, and one that is only shared is sound', () => {
  const shared = {};
  const value = {
    twice: [shared, shared],
    sparse: Array(1),
    nameless: Object.create(Object.create(null)),
    misleading: Object.assign(new Set(), { constructor: { name: 'secret' } }),
  };
  expect(problemsOf(Object.assign(value, { self: value }))).toEqual([
    'sparse.0 is undefined',
    'nameless is a class instance',
    'misleading is a Set',
    'self contains itself',
  ]);
});

test('no depth overflows the stack', () => {
  const deep = Array.from({ length: 100_000 }).reduce((inner) => [inner], []);
  expect(problemsOf({ deep, after: NaN })).toEqual(['after is NaN']);
});

test('the first cycle ends the search', () => {
  const towns = Array.from({ length: 30 }, () => ({ roads: [] }));
  for (const town of towns) town.roads.push(...towns);
  expect(problemsOf(towns)).toEqual(['0.roads.0 contains itself']);
});
