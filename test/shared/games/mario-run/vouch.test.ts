import fc from 'fast-check';
import { expect, test } from 'vitest';
import { marioRun } from '../../../../shared/games/mario-run/game.js';
import { KEY } from '../../../../shared/games/mario-run/keys.js';
import { IDLE_TICKS, MAX_QUEUED } from '../../../../shared/games/mario-run/run.js';
import { msToTicks } from '../../../../shared/games/mario-run/units.js';
import { CATCH_UP_TICKS } from '../../../../shared/games/mario-run/vouch.js';
import { Table } from './table.js';

const { right } = KEY;
const DAY_MS = 86_400_000;

test('the world goes as far as was vouched for, however long the silence', () => {
  const table = new Table();
  table.input(right, { until: 15 });
  table.wait(DAY_MS);
  expect([table.state.tick, marioRun.wakeAt(table.state)]).toEqual([15, null]);
});

test('the same stretches give the same run, whenever they arrive', () => {
  const stretches = Array.from({ length: 12 }, (_, n) => [right | ((n % 3) * 4), 9 * (n + 1)]);
  function play(waits) {
    const table = new Table();
    stretches.forEach(([keys, until], n) => {
      table.wait(waits[n]);
      table.input(keys, { until });
    });
    table.wait(DAY_MS);
    return { ...table.state, epoch: 0, vouchedAt: 0 };
  }
  const waits = fc.array(fc.constantFrom(0, 0, 40, 700, DAY_MS), { minLength: 12, maxLength: 12 });
  const steady = play(stretches.map(() => 150));
  fc.assert(
    fc.property(waits, (all) => void expect(play(all)).toEqual(steady)),
    { numRuns: 30 },
  );
});

test.each([
  [0, 0],
  [DAY_MS, CATCH_UP_TICKS],
])('vouching ahead after %i ms gains %i ticks on the clock, and no more', (idleMs, gain) => {
  const table = new Table();
  table.wait(idleMs);
  for (let ms = 0; ms <= 5000; ms += 100, table.wait(100)) {
    const { tick, pausesAt } = table.state;
    if (pausesAt < tick + 90) table.input(0, { until: tick + IDLE_TICKS });
    expect(table.state.tick).toBeLessThanOrEqual(msToTicks(ms) + gain);
  }
  expect(table.state.tick).toBeGreaterThan(270 + gain);
});

test('a stretch is refused unless it comes next, is not empty and is near', () => {
  const table = new Table();
  table.input(0, { tick: 0, until: 10 });
  const sending = (ticks) => () => table.input(right, ticks);
  for (const tick of [0, 9, 11]) expect(sending({ tick, until: 20 })).toThrow('from tick 10');
  expect(sending({ until: 10 })).toThrow('after tick 10');
  expect(sending({ until: IDLE_TICKS + 1 })).toThrow('at most 180 ticks');
  for (let n = 1; n < MAX_QUEUED; n++) table.input(0, { until: 10 + n });
  expect(sending({ until: 50 })).toThrow('16 inputs');
});

test('a plain input after a stretch is played as ever', () => {
  const table = new Table();
  table.input(0, { until: 10 });
  table.wait(5000);
  table.input(right);
  table.wait(200);
  expect(table.state).toMatchObject({ tick: 22, pausesAt: 10 + IDLE_TICKS });
  expect(table.state).not.toHaveProperty('vouchedAt');
});

test('quitting ends the run after all that was vouched for', () => {
  const table = new Table();
  table.input(right, { until: 40 });
  table.act({ type: 'quit' });
  expect(table.state).toMatchObject({ tick: 40, quit: true });
});
