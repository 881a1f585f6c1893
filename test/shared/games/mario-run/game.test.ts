import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { marioRun } from '../../../../shared/games/mario-run/game.js';
import { KEY } from '../../../../shared/games/mario-run/keys.js';
import {
  advance,
  IDLE_TICKS,
  MAX_QUEUED,
  WINDOW_TICKS,
} from '../../../../shared/games/mario-run/run.js';
import { mario } from '../../../../shared/games/mario/game.js';
import { MODE_IDS } from '../../../../shared/games/mario/modes.js';
import { START, Table } from './table.js';

const { right, jump } = KEY;
const DAY_MS = 86_400_000;

function runBlindly(table, seconds) {
  for (let n = 0; n < seconds && !marioRun.finished(table.state); n++) {
    table.input(n % 3 === 2 ? right | jump : right);
    table.wait(1000);
  }
}

test('options have defaults, and a seed is any integer', () => {
  expect(marioRun.options.parse({})).toEqual({ mode: 'classic', seed: 1 });
  expect(marioRun.options.parse({ seed: -(2 ** 50) }).seed).toBe(-(2 ** 50));
  expect(marioRun.options.safeParse({ seed: 1.5 }).success).toBe(false);
});

test.each(MODE_IDS)('%s starts with the Mario of the mario game', (mode) => {
  expect(new Table({ mode }).state.mario).toEqual(mario.setup({ mode }));
});

describe('a plain input', () => {
  test('moves him in the very next update', () => {
    const table = new Table();
    const { x, y } = table.state;
    table.wait(5000);
    table.input(right | jump);
    table.waitUntil(marioRun.wakeAt(table.state));
    expect(table.now).toBeLessThanOrEqual(START + 5200);
    expect([table.state.x > x, table.state.y > y]).toEqual([true, true]);
  });

  test('counts even if the next one comes in the same millisecond', () => {
    const table = new Table();
    const { y } = table.state;
    table.input(jump);
    table.input(0);
    table.wait(200);
    expect(table.state.y).toBeGreaterThan(y);
  });
});

describe('a named tick', () => {
  const jumpArriving = (ms) => {
    const table = new Table();
    table.input(right, { tick: 0 });
    table.wait(ms);
    table.input(right | jump, { tick: 30 });
    table.waitUntil(START + 1500);
    return advance(table.state, 90).run;
  };

  test('gives the same run whenever it arrives within the window', () => {
    for (const ms of [0, 500, 750]) expect(jumpArriving(ms)).toEqual(jumpArriving(400));
  });

  test('is played at once if it comes too late', () => {
    expect(jumpArriving(900).pausesAt).toBe(39 + IDLE_TICKS);
  });

  test('cannot stall the game or grow its state, whatever it is', { tags: 'slow' }, () => {
    const tick = fc.oneof(fc.integer({ min: -50, max: 900 }), fc.maxSafeInteger());
    const input = fc.record({ tick, pause: fc.boolean() }, { requiredKeys: [] });
    const waitMs = fc.constantFrom(0, 0, 0, 0, 1, 40, 700, DAY_MS);
    const inputs = fc.array(fc.tuple(waitMs, fc.nat(15), input), { size: 'large' });
    fc.assert(
      fc.property(inputs, (all) => {
        const table = new Table({ mode: 'infinity' });
        for (const [ms, keys, more] of all) {
          table.wait(ms);
          const before = JSON.stringify(table.state);
          table.input(keys, more);
          const { tick, queue, pausesAt } = table.state;
          expect(JSON.stringify(table.log.at(-2))).toBe(before);
          expect(queue.length).toBeLessThanOrEqual(MAX_QUEUED);
          expect(queue.filter(([at]) => at < tick || at > tick + WINDOW_TICKS)).toEqual([]);
          expect(pausesAt - tick).toBeLessThanOrEqual(WINDOW_TICKS + IDLE_TICKS);
          expect(marioRun.wakeAt(table.state) ?? Infinity).toBeGreaterThan(table.now);
        }
      }),
      { numRuns: 15 },
    );
  });
});

describe('a pause', () => {
  test('holds a new run until its first input', () => {
    expect(marioRun.wakeAt(new Table().state)).toBeNull();
  });

  test('comes three seconds after the last input, however long the silence', () => {
    const table = new Table();
    table.input(right);
    table.wait(DAY_MS);
    expect(table.state.tick).toBe(IDLE_TICKS);
    expect(table.log).toHaveLength(2 + 15);
    expect(marioRun.wakeAt(table.state)).toBeNull();

    table.input(right);
    table.wait(200);
    expect(table.state.tick).toBe(IDLE_TICKS + 12);
  });

  test('can be asked for, and an input that was held up does not end it', () => {
    const table = new Table();
    table.input(right, { tick: 0 });
    table.input(0, { tick: 20, pause: true });
    table.wait(5000);
    table.input(right, { tick: 10 });
    expect([table.state.tick, marioRun.wakeAt(table.state)]).toEqual([21, null]);
  });

  test('comes before a player who has dropped out loses a second life', () => {
    const lost = Array.from({ length: 40 }, (_, seed) => {
      const table = new Table({ seed, mode: 'infinity' });
      runBlindly(table, 5 + (seed % 10));
      table.input(right);
      table.events = [];
      table.wait(DAY_MS);
      return table.events.filter(({ type }) => type === 'life-started').length;
    });
    expect(Math.max(...lost)).toBe(1);
  });
});

describe('the end', () => {
  test('comes with the last life', () => {
    const table = new Table();
    runBlindly(table, 600);
    expect(table.state.mario).toMatchObject({ power: 'dead', lives: 0 });
    expect(table.state.distance).toBeGreaterThan(32);
    expect(table.events.at(-1)).toEqual({ type: 'died' });
    expect([marioRun.finished(table.state), marioRun.wakeAt(table.state)]).toEqual([true, null]);
  });

  test('comes when he quits, after the inputs that he sent', () => {
    const table = new Table();
    table.input(right, { tick: 0 });
    table.input(0, { tick: 40, pause: true });
    table.act({ type: 'quit' });
    expect(table.state).toMatchObject({ tick: 41, distance: 4, mario: { lives: 3 } });
    expect([marioRun.finished(table.state), marioRun.wakeAt(table.state)]).toEqual([true, null]);
  });
});
