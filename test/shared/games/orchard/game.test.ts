import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { orchard, refuse, Tree } from '../../../../shared/index.js';
import { describeTree } from '../../../../shared/games/orchard/rules.js';
import worked from '../../../cases/orchard.json';
import { frozen } from '../../../support/frozen.js';

/** Every entry of an orchard's life, so that entry `n` is the one after `n` growths. */
function life(options = {}, now = 0) {
  let state = orchard.setup(orchard.options.parse(options), { seed: '', now });
  const entries = [{ at: now, state, events: [] }];
  for (let at; (at = orchard.wakeAt(state)) !== null; state = entries.at(-1).state) {
    entries.push({ at, ...orchard.wake(frozen(state), at) });
  }
  return entries;
}

it.each(worked.cases)('worked example: $growths growths', (expected) => {
  expect(life()[expected.growths].state).toMatchObject(expected);
});

it('finishes with the thirtieth growth', () => {
  expect(life().map(({ state }) => orchard.finished(state))).toEqual([
    ...Array(30).fill(false),
    true,
  ]);
});

it('grows once a second after the countdown, however late a wake runs', () => {
  const entries = life({ delayMs: 5000, growths: 3 }, 100);
  expect(entries.map(({ at }) => at)).toEqual([100, 6100, 7100, 8100]);
  expect(orchard.wakeAt(orchard.wake(entries[0].state, 6900).state)).toBe(7100);
});

it('waits for its gardener, counts down from the start, and starts only once', () => {
  const [{ state }, ...growths] = life({ gardener: true, delayMs: 5000 });
  expect(growths).toEqual([]);
  const start = (from, now) => orchard.act(frozen(from), { type: 'start' }, { seat: 0, now });
  const started = start(state, 600_000).state;
  expect(orchard.wakeAt(started)).toBe(606_000);
  expect(start(started, 601_000)).toEqual(
    refuse('ILLEGAL_ACTION', 'The orchard has started, and grows by itself.'),
  );
});

it('trims after every tenth growth, and says so', () => {
  const entries = life();
  const trims = entries.filter(({ events }) => events.some(({ type }) => type === 'trimmed'));
  expect(trims.map(({ state }) => state.growths)).toEqual([10, 20, 30]);
  expect(entries[10].events).toEqual([
    { type: 'grew', tree: 'Pear', cm: 3, branches: 1 },
    { type: 'trimmed', tree: 'Pear', cm: 2, branches: 1 },
    { type: 'grew', tree: 'Oak', cm: 5, branches: 1 },
    { type: 'trimmed', tree: 'Oak', cm: 4, branches: 1 },
  ]);
});

it('runs on Tree', () => {
  const [grow, trim] = [vi.spyOn(Tree.prototype, 'grow'), vi.spyOn(Tree.prototype, 'trim')];
  onTestFinished(() => void vi.restoreAllMocks());
  life();
  expect(grow).toHaveBeenCalledTimes(60);
  expect(trim).toHaveBeenCalledTimes(6);
});

it('describes trees in the exact form', () => {
  expect([2, 30].flatMap((growths) => life()[growths].state.trees.map(describeTree))).toEqual([
    'Pear tree is now 6cm tall and has 0 branches',
    'Oak tree is now 10cm tall and has 1 branch',
    'Pear tree is now 84cm tall and has 6 branches',
    'Oak tree is now 138cm tall and has 12 branches',
  ]);
});

describe('options', () => {
  it('fills partial options from the defaults', () => {
    expect(orchard.options.parse({ oak: { growth: 9 } })).toEqual({
      intervalMs: 1000,
      delayMs: 0,
      growths: 30,
      pear: { growth: 3, trim: 2 },
      oak: { growth: 9, trim: 4 },
    });
  });

  it.each([
    [{ intervalMs: 19 }, 'intervalMs'],
    [{ delayMs: -1 }, 'delayMs'],
    [{ growths: 0 }, 'growths'],
    [{ growths: 1001 }, 'growths'],
    [{ pear: { growth: 1.5 } }, 'pear.growth'],
    [{ pear: { growth: 5 } }, 'oak.growth'],
    [{ oak: { trim: 2 } }, 'oak.trim'],
    [{ oak: { height: 2 } }, 'oak'],
  ])('rejects %j and names %s', (options, path) => {
    const { error } = orchard.options.safeParse(options);
    expect(error.issues.map((issue) => issue.path.join('.'))).toEqual([path]);
  });
});

it('accounts for every centimetre and branch in its events, for any options', () => {
  const amounts = fc.record({ growth: fc.nat(40), trim: fc.nat(400) });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 60 }), amounts, amounts, (growths, pear, more) => {
      const oak = { growth: pear.growth + more.growth + 1, trim: pear.trim + more.trim + 1 };
      const entries = life({ growths, pear, oak });
      const { state } = entries.at(-1);
      expect(state.growths).toBe(growths);
      expect(JSON.parse(JSON.stringify(state))).toStrictEqual(state);
      for (const { name, height, branches } of state.trees) {
        const events = entries.flatMap((entry) => entry.events).filter(({ tree }) => tree === name);
        const total = (field) =>
          events.reduce((sum, event) => sum + (event.type === 'grew' ? 1 : -1) * event[field], 0);
        expect([height, branches]).toEqual([total('cm'), total('branches')]);
        expect(Math.min(height, branches)).toBeGreaterThanOrEqual(0);
      }
    }),
  );
});
