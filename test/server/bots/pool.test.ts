import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BUDGET_MS } from '../../../server/bots/budget.js';
import { PATIENCE_MS, SPARE_THREADS, STUCK_MS } from '../../../server/bots/game-threads.js';
import { MAX_PASSES } from '../../../server/bots/line.js';
import { BotPool } from '../../../server/bots/pool.js';

const PUPPET = new URL('puppet.js', import.meta.url);

/** Real threads, under a clock that moves only when the test says so. */
function startPool(cores = 1) {
  vi.useFakeTimers({ toFake: ['performance', 'setInterval', 'clearInterval'] });
  const modules = new Map(['chess', 'go'].map((gameId) => [gameId, PUPPET]));
  const pool = new BotPool(modules, console, cores);
  onTestFinished(async () => {
    await pool.close();
    vi.useRealTimers();
  });
  const started = [];

  function ask(name, { game = 'chess', urgency = 'player', suspect = false, view = {} } = {}) {
    const controller = new AbortController();
    const asked = { urgency, withdraw: () => controller.abort('withdrawn') };
    asked.answer = pool.choose(game, {
      turn() {
        started.push(name);
        return { view: typeof view === 'function' ? view() : view, seat: 0, level: 'easy' };
      },
      urgency: () => asked.urgency,
      suspect,
      signal: controller.signal,
    });
    // Closing the pool fails whatever a test has left unanswered.
    asked.answer.catch(() => {});
    return asked;
  }

  /** A thought that lasts until it is released. */
  function hold(name, options) {
    const gate = new Int32Array(new SharedArrayBuffer(4));
    const asked = ask(name, { ...options, view: { gate } });
    asked.release = () => {
      Atomics.store(gate, 0, 1);
      Atomics.notify(gate, 0);
      return asked.answer;
    };
    return asked;
  }

  return { pool, started, ask, hold };
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const answers = (asked) => Promise.all(asked.map(({ answer }) => answer));

describe('the order', () => {
  test('is players, spectators, nobody, and among equals the oldest', async () => {
    const { started, ask } = startPool();
    const urgencies = ['nobody', 'nobody', 'spectator', 'player', 'spectator', 'player'];
    await answers(urgencies.map((urgency, index) => ask(index, { urgency })));
    expect(started).toEqual([0, 3, 5, 2, 4, 1]);
  });

  test('follows a person who arrives while the request waits', async () => {
    const { started, ask } = startPool();
    const asked = times(3, (index) => ask(index, { urgency: 'nobody' }));
    asked[2].urgency = 'player';
    await answers(asked);
    expect(started).toEqual([0, 2, 1]);
  });

  test('lets unwatched rooms get on, however many players wait', async () => {
    const { started, ask } = startPool();
    await answers([
      ask('first'),
      ...times(2, () => ask('nobody', { urgency: 'nobody' })),
      ...times(3 * MAX_PASSES, () => ask('player')),
    ]);
    const players = times(MAX_PASSES, () => 'player');
    expect(started).toEqual(['first', ...players, 'nobody', ...players, 'nobody', ...players]);
  });

  test('has one thought at a time for each core', () => {
    const { started, hold } = startPool(2);
    times(3, hold);
    expect(started).toEqual([0, 1]);
  });
});

describe('the time budget', () => {
  test('is whole for a player, however many unwatched rooms wait', async () => {
    const { ask } = startPool();
    const unwatched = times(60, () => ask('nobody', { urgency: 'nobody' }));
    expect((await ask('player').answer).timeMs).toBe(BUDGET_MS.most);
    expect((await unwatched[1].answer).timeMs).toBeLessThan(BUDGET_MS.most / 10);
  });

  test('is shared by a crowd, so that its last member is not late', async () => {
    const { hold } = startPool();
    const [first, ...crowd] = times(26, hold);
    await first.release();
    const budgets = [];
    for (const asked of crowd) {
      vi.advanceTimersByTime(20);
      budgets.push((await asked.release()).timeMs);
    }
    expect(budgets).toEqual(times(25, () => 20));
  });

  test('is never too small to think in', async () => {
    const { ask } = startPool();
    const crowd = await answers(times(200, ask));
    expect(crowd[1].timeMs).toBe(BUDGET_MS.least);
  });
});

describe('a withdrawn request', () => {
  test('leaves the line without being thought about', async () => {
    const { started, ask } = startPool();
    const [first, withdrawn, last] = times(3, ask);
    withdrawn.withdraw();
    await expect(withdrawn.answer).rejects.toBe('withdrawn');
    await answers([first, last]);
    expect(started).toEqual([0, 2]);
  });

  test('does not cost the thread that is thinking about it', async () => {
    const { ask, hold } = startPool();
    const { threadId } = await ask('before').answer;
    const withdrawn = hold('withdrawn');
    withdrawn.withdraw();
    await withdrawn.release();
    expect(await ask('after').answer).toMatchObject({ threadId });
  });
});

describe('a bot that never answers', () => {
  test('holds up no other game, even with all of its own threads', async () => {
    const { started, ask, hold } = startPool();
    times(20, hold);
    vi.advanceTimersByTime(PATIENCE_MS - 1);
    expect(started).toHaveLength(1 + SPARE_THREADS.all);
    expect(await ask('go', { game: 'go' }).answer).toHaveProperty('threadId');
  });

  test('is not waited for by its game’s other rooms, and is stopped in the end', async () => {
    const { started, ask, hold } = startPool();
    const stuck = hold('stuck');
    const other = ask('other', { urgency: 'nobody' });
    vi.advanceTimersByTime(2 * STUCK_MS);
    await other.answer;
    expect(started).toEqual(['stuck', 'other']);
    vi.advanceTimersByTime(PATIENCE_MS);
    await expect(stuck.answer).rejects.toThrow('did not answer in 10 seconds');
  });

  test('in unwatched rooms leaves threads for a player, even one who comes late', async () => {
    const { started, ask, hold } = startPool();
    times(20, (index) => hold(index, { urgency: 'nobody' }));
    const late = ask('late', { urgency: 'nobody' });
    vi.advanceTimersByTime(PATIENCE_MS / 2);
    expect(started).toEqual([0, 1, 2]);
    late.urgency = 'player';
    vi.advanceTimersByTime(STUCK_MS);
    await late.answer;
    expect(started).toEqual([0, 1, 2, 'late']);
  });

  test('is tried again in one room at a time, while the others play on', async () => {
    const { started, ask, hold } = startPool();
    const suspects = times(20, (index) => hold(index, { suspect: true }));
    await ask('other', { urgency: 'nobody' }).answer;
    expect(started).toEqual([0, 'other']);
    await suspects[0].release();
    expect(started).toEqual([0, 'other', 1]);
  });
});

test('a bot that is always slow is not made slower by spare threads', async () => {
  const { started, hold } = startPool();
  const SLOW_MS = 6000;
  for (let move = 0; move < 4; move++) {
    const slow = hold('earlier');
    vi.advanceTimersByTime(SLOW_MS);
    await slow.release();
  }
  times(2, hold);
  vi.advanceTimersByTime(SLOW_MS);
  expect(started.slice(4)).toEqual([0]);
});

test.each([
  ['a bot that throws', { throws: true }, 'The puppet threw'],
  ['a bot that ends its thread', { exits: true }, 'exited'],
  ['a view that throws', () => JSON.parse('{'), 'JSON'],
])('%s fails its own request and no other', async (_what, view, message) => {
  const { ask } = startPool();
  const [before, failing, after] = [ask('before'), ask('failing', { view }), ask('after')];
  await expect(failing.answer).rejects.toThrow(message);
  expect(await answers([before, after])).toHaveLength(2);
});

test('closing fails what runs and what waits', async () => {
  const { pool, started, hold } = startPool();
  const [running, waiting] = times(2, hold);
  await pool.close();
  await expect(running.answer).rejects.toThrow('Terminating');
  await expect(waiting.answer).rejects.toThrow('closed');
  expect(started).toEqual([0]);
});
