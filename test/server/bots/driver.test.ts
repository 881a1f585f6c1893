import { randomUUID } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BotPool } from '../../../server/bots/pool.js';
import { defineGame, refuse, z } from '../../../shared/index.js';
import { startApp } from '../../support/app.js';
import { stockClient } from '../../support/client.js';
import { HOUR_MS, testClock } from '../../support/clock.js';
import { noCluster, startApps, useCluster } from '../../support/cluster.js';

const TICK_MS = 50;

/** Seat 0 is a person's, who starts the ticks. Each other seat has some moves to make. */
const game = defineGame({
  id: 'scripted',
  options: z.object({
    does: z.enum(['think', 'wait', 'throw', 'cheat']),
    channel: z.string(),
    seats: z.int(),
    movesEach: z.int().default(1),
    /** Whether the ticks start by themselves. */
    ticking: z.boolean().default(false),
    /** The bots are to move only between every other two ticks. */
    flickers: z.boolean().default(false),
    /** Refuses a bot that has not seen every move. */
    strict: z.boolean().default(false),
  }),
  action: z.union([z.object({ saw: z.int() }), z.object({ tick: z.literal(true) })]),
  seats: ({ seats }) => seats,
  setup: (options, { now }) => ({
    ...options,
    moves: [],
    ticks: 0,
    tickAt: options.ticking ? now + TICK_MS : null,
  }),
  act(state, { saw }, { seat, now }) {
    if (seat === 0) return { state: { ...state, tickAt: now + TICK_MS } };
    if (saw < (state.strict ? state.moves.length : 0))
      return refuse('ILLEGAL_ACTION', 'Look again.');
    return { state: { ...state, moves: [...state.moves, { seat, saw }] } };
  },
  turn: ({ seats, moves, movesEach, flickers, ticks }) =>
    [...Array(flickers && ticks % 2 ? 1 : seats).keys()].filter(
      (seat) => moves.filter((move) => move.seat === seat).length < movesEach,
    ),
  wakeAt: ({ tickAt }) => tickAt,
  wake: (state, now) => ({ state: { ...state, ticks: state.ticks + 1, tickAt: now + TICK_MS } }),
  finished: () => false,
});

const hosting = {
  games: [{ game, bot: new URL('scripted.js', import.meta.url) }],
  logLevel: 'error',
};

/** Collects what the servers in this process log. */
function readLog() {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.map(([line]) => JSON.parse(line).msg);
}

/** A room in which a person sits. `thoughts` has a function for each, that lets a waiting one end. */
async function openRoom({ app, url }, { seats = 2, ...options }) {
  const channel = new BroadcastChannel(randomUUID());
  onTestFinished(() => channel.close());
  const thoughts = [];
  channel.onmessage = ({ data: gate }) =>
    thoughts.push(() => {
      Atomics.store(gate, 0, 1);
      Atomics.notify(gate, 0);
    });
  const person = await stockClient(url);
  const { id } = await person.create({
    game: game.id,
    options: { ...options, seats, channel: channel.name },
    bots: Object.fromEntries(Array.from({ length: seats - 1 }, (_, n) => [n + 1, 'easy'])),
  });
  await person.sit(id);
  return {
    id,
    thoughts,
    tick: () => person.act(id, { tick: true }),
    /** As the person was last told. Unlike a read, this does not prompt the room to act. */
    told: () => person.updates.at(-1)?.state,
    stored: async () => (await app.parlour.read(id)).state,
  };
}

test(
  'every bot that is to move is asked, also while another still thinks',
  { tags: 'slow' },
  async () => {
    const room = await openRoom(await startApp(hosting), { does: 'wait', seats: 4 });
    await expect.poll(() => room.thoughts).toHaveLength(3);
    for (let ended = 0; room.told()?.moves.length !== 3;) {
      for (const end of room.thoughts.slice(ended)) end();
      ended = room.thoughts.length;
      await expect
        .poll(() => room.thoughts.length > ended || room.told()?.moves.length === 3)
        .toBe(true);
    }
    expect(
      room
        .told()
        .moves.map(({ seat }) => seat)
        .sort(),
    ).toEqual([1, 2, 3]);
    // The first to land saw all there was. Each of the others looks once more.
    await expect.poll(() => room.thoughts).toHaveLength(5);
  },
);

test('a bot looks again if the game has moved on, although its move would be legal', async () => {
  const room = await openRoom(await startApp(hosting), { does: 'wait', seats: 3 });
  await expect.poll(() => room.thoughts).toHaveLength(2);
  for (const end of room.thoughts) end();
  await expect.poll(() => room.thoughts).toHaveLength(3);
  room.thoughts[2]();
  await expect.poll(() => room.told()?.moves).toMatchObject([{ saw: 0 }, { saw: 1 }]);
});

test(
  'a bot that thinks for 300 ms moves in a game that ticks every 50 ms',
  { tags: 'slow' },
  async () => {
    const options = { does: 'think', movesEach: 3, ticking: true };
    const room = await openRoom(await startApp(hosting), options);
    await expect.poll(() => room.told()?.moves).toHaveLength(3);
    expect(room.told().ticks).toBeGreaterThan(0);
    expect(room.thoughts.length).toBeLessThanOrEqual(2 * 3);
  },
);

test(
  'a bot that is refused because the game moved on thinks again without a word',
  { tags: 'slow' },
  async () => {
    const log = readLog();
    const room = await openRoom(await startApp(hosting), { does: 'wait', seats: 4, strict: true });
    // Each time all answer at once, and one is in time.
    for (const thoughts of [3, 5, 6]) {
      await expect.poll(() => room.thoughts).toHaveLength(thoughts);
      for (const end of room.thoughts) end();
    }
    await expect.poll(() => room.told()?.moves).toMatchObject([0, 1, 2].map((saw) => ({ saw })));
    expect(log()).toEqual([]);
  },
);

test('only a seat whose last thought failed is a suspect', { tags: 'slow' }, async () => {
  readLog();
  const choose = vi.spyOn(BotPool.prototype, 'choose');
  onTestFinished(() => choose.mockRestore());
  const server = await startApp(hosting);
  const suspicions = () => choose.mock.calls.map(([, { suspect }]) => suspect);
  const healthy = await openRoom(server, { does: 'think', movesEach: 2 });
  await expect.poll(() => healthy.told()?.moves).toHaveLength(2);
  await openRoom(server, { does: 'throw' });
  await expect.poll(() => suspicions().slice(0, 4)).toEqual([false, false, false, true]);
});

describe.each([
  ['throws', 'throw', 'A game or the server threw'],
  ['is always refused', 'cheat', 'A bot’s action was refused'],
])('a bot that %s', (_what, does, message) => {
  test('is asked again less and less often, while the room’s timer goes on', async () => {
    const log = readLog();
    const server = await startApp(hosting);
    const room = await openRoom(server, { does });
    // After seven failures it rests for a minute, which is longer than this test would wait.
    for (let failures = 1; failures < 7; failures++) {
      await expect.poll(() => log().length).toBeGreaterThanOrEqual(failures);
      server.clock.skip(1000 * 2 ** (failures - 1));
    }
    await expect.poll(() => log().length).toBeGreaterThanOrEqual(7);
    const logged = log();
    await room.tick();
    await expect.poll(() => room.told()?.ticks).toBeGreaterThan(10);
    expect(log()).toEqual(logged.map(() => message));
    await expect.poll(() => room.thoughts).toHaveLength(logged.length);
  });

  test('does not flood the log when its turn comes and goes', { tags: 'slow' }, async () => {
    const log = readLog();
    const startedAt = performance.now();
    const room = await openRoom(await startApp(hosting), { does, flickers: true });
    await expect.poll(log).toContain(message);
    await room.tick();
    await expect.poll(() => room.told()?.ticks).toBeGreaterThan(20);
    const seconds = (performance.now() - startedAt) / 1000;
    expect(log().length).toBeLessThanOrEqual(1 + Math.log2(1 + seconds));
  });
});

test(
  'a seat whose turn comes and goes has one thought at a time, and a late one is dropped',
  { tags: 'slow' },
  async () => {
    const room = await openRoom(await startApp(hosting), { does: 'wait', flickers: true });
    await expect.poll(() => room.thoughts).toHaveLength(1);
    await room.tick();
    await expect.poll(() => room.told()?.ticks).toBeGreaterThan(20);
    expect(room.thoughts).toHaveLength(1);
    room.thoughts[0]();
    await expect.poll(() => room.thoughts).toHaveLength(2);
    expect((await room.stored()).moves).toEqual([]);
  },
);

test('a closed room’s thought is dropped without a word', async () => {
  const log = readLog();
  const server = await startApp(hosting);
  const closed = await openRoom(server, { does: 'wait' });
  await expect.poll(() => closed.thoughts).toHaveLength(1);
  await server.app.parlour.close(closed.id);
  closed.thoughts[0]();

  const other = await openRoom(server, { does: 'think' });
  await expect.poll(() => other.told()?.moves).toHaveLength(1);
  expect((await closed.stored()).moves).toEqual([]);
  expect(closed.thoughts).toHaveLength(1);
  expect(log()).toEqual([]);
});

test('a server stops without a word while a bot thinks, and the next one asks again', async () => {
  const log = readLog();
  const first = await startApp(hosting);
  const room = await openRoom(first, { does: 'wait' });
  await expect.poll(() => room.thoughts).toHaveLength(1);
  await first.app.close();

  const { app } = await startApp({ ...hosting, database: first.database });
  await expect.poll(() => room.thoughts).toHaveLength(2);
  room.thoughts[1]();
  await expect.poll(async () => (await app.parlour.read(room.id)).state.moves).toHaveLength(1);
  expect(log()).toEqual([]);
});

describe.skipIf(noCluster)('on two servers', { tags: 'slow' }, () => {
  const newCluster = useCluster();

  test('a bot’s move counts once, although both think about it', async () => {
    const log = readLog();
    const [first, second] = await startApps(2, await newCluster(), hosting);
    const room = await openRoom(first, { does: 'wait', movesEach: 3 });
    await (await stockClient(second.url)).watch(room.id);
    for (const move of [1, 2, 3]) {
      await expect.poll(() => room.thoughts).toHaveLength(2 * move);
      for (const end of room.thoughts.slice(-2)) end();
    }
    await expect.poll(() => room.told()?.moves).toHaveLength(3);
    await second.app.close();
    expect((await room.stored()).moves.map(({ saw }) => saw)).toEqual([0, 1, 2]);
    expect(log()).toEqual([]);
  });

  test('a bot does not wait for a clock that was ahead', async () => {
    const cluster = await newCluster();
    const clock = testClock();
    const [behind] = await startApps(1, cluster, hosting);
    const [ahead] = await startApps(1, cluster, { ...hosting, clock });
    clock.setBy(HOUR_MS);
    const room = await openRoom(ahead, { does: 'wait' });
    await expect.poll(() => room.thoughts).toHaveLength(1);
    await ahead.app.close();
    await (await stockClient(behind.url)).watch(room.id);
    await expect.poll(() => room.thoughts).toHaveLength(2);
  });
});
