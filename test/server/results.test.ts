import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { buildServer } from '../../server/app/create-server.js';
import { Store } from '../../server/store/store.js';
import { kalah } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { metric, seatedKalah, sowing } from '../support/client.js';
import { DAY_MS } from '../support/clock.js';
import { noPostgres, sql, usePostgres } from '../support/postgres.js';
import { temporaryDatabase } from '../support/server.js';
import { usersCalled } from '../support/users.js';

const never = () => new Promise(() => undefined);
const idsIn = (hook) => hook.mock.calls.map(([{ room }]) => room.id);

async function finishGame({ parlour }, more) {
  const { id } = await parlour.create({
    game: 'kalah',
    players: usersCalled('ann', 'bo'),
    ...more,
  });
  await parlour.act(id, { seat: 0, action: { type: 'resign' } });
  return id;
}

/** Lets the server's time pass, a second for each look. */
const after = (clock, look) => expect.poll(async () => (clock.skip(1000), look()));
const owed = ({ url, clock }) => after(clock, () => metric(url, 'parlour_results_owed'));

function postgresDatabases() {
  const postgres = usePostgres();
  return () => postgres.createDatabase();
}

describe.for([
  ['SQLite', () => temporaryDatabase, false],
  ['PostgreSQL', postgresDatabases, noPostgres],
])('onFinished on %s', { tags: 'slow' }, ([, useDatabases, missing]) => {
  const newDatabase = useDatabases();
  const check = test.skipIf(missing);
  const start = async (options) =>
    startApp({ database: options.database ?? (await newDatabase()), ...options });

  check('is told once of each way that a room ends, with its data and users', async () => {
    const onFinished = vi.fn();
    const over = { ...kalah, id: 'over', finished: () => true, result: () => null };
    const server = await start({ onFinished, games: [kalah, over] });
    const { app, url, clock } = server;
    const resigned = await finishGame(app, { data: { round: 1 } });
    await expect
      .poll(() => onFinished.mock.calls)
      .toEqual([[{ room: await app.parlour.read(resigned), users: ['id-ann', 'id-bo'] }]]);

    const closed = (await app.parlour.create({ game: 'kalah' })).id;
    await app.parlour.close(closed);
    const atOnce = (await app.parlour.create({ game: 'over', open: true })).id;
    const timed = await seatedKalah(url, { clock: { initialMs: 60_000, incrementMs: 0 } });
    for (const player of timed.players) await player.act(timed.id, sowing(1));
    await expect.poll(() => idsIn(onFinished)).toHaveLength(3);
    let resolve;
    const stored = new Promise((done) => (resolve = done));
    onFinished.mockImplementation(({ room }) => room.id === timed.id && stored);
    clock.skip(61_000);
    await expect.poll(() => idsIn(onFinished)).toContain(timed.id);
    await expect.poll(() => metric(url, 'parlour_results_owed')).toBe(1);
    resolve();
    await owed(server).toBe(0);
    // A later entry is no new ending.
    clock.skip(60_000);
    await timed.players[0].must('room:rematch', { roomId: timed.id });
    clock.skip(60_000);
    await app.close();
    expect(new Set(idsIn(onFinished))).toEqual(new Set([resigned, closed, atOnce, timed.id]));
    expect(idsIn(onFinished).filter((id) => id === timed.id)).toHaveLength(1);
  });

  check(
    'is called until it resolves, less and less often, and retention waits for that',
    async () => {
      const times = [];
      const onFinished = vi.fn(
        () => (times.push(first.clock.now()), Promise.reject(new Error('Away.'))),
      );
      const first = await start({ onFinished, retentionMs: DAY_MS });
      const { id, players } = await seatedKalah(first.url);
      await players[0].act(id, { type: 'resign' });
      await owed(first).toBe(1);
      await after(first.clock, () => times.at(-1) - times.at(-2)).toBeGreaterThan(8000);
      // A later entry does not wipe the mark.
      first.clock.skip(60_000);
      await players[0].must('room:rematch', { roomId: id });
      const unmarked = (await first.app.parlour.create({ game: 'kalah' })).id;
      await first.app.close();

      const { database, clock } = first;
      clock.skip(2 * DAY_MS);
      const second = await start({ onFinished, retentionMs: DAY_MS, database, clock });
      const stored = async () => (await second.app.parlour.list()).rooms.map((room) => room.id);
      await expect.poll(stored).not.toContain(unmarked);
      expect(await stored()).toEqual([id]);

      onFinished.mockResolvedValue(undefined);
      await expect.poll(async () => (clock.skip(600_000), stored())).toEqual([]);
      expect(onFinished.mock.settledResults.at(-1).type).toBe('fulfilled');
      await owed(second).toBe(0);
    },
  );

  check('that hangs delays no game, is called again, and loses nothing at a stop', async () => {
    const onFinished = vi.fn(never);
    const first = await start({ onFinished });
    const ids = [];
    for (let n = 0; n < 40; n++) ids.push(await finishGame(first.app));
    await after(first.clock, () => new Set(idsIn(onFinished)).size).toBe(40);
    await after(first.clock, () => idsIn(onFinished).length).toBeGreaterThan(40);
    await first.app.close();

    const told = vi.fn();
    const second = await start({ onFinished: told, database: first.database, clock: first.clock });
    await after(second.clock, () => new Set(idsIn(told))).toEqual(new Set(ids));
    await owed(second).toBe(0);
  });

  check('that takes longer than the server waits still counts', async () => {
    const calls = [];
    const server = await start({ onFinished: () => new Promise((resolve) => calls.push(resolve)) });
    await finishGame(server.app);
    await after(server.clock, () => calls.length).toBe(2);
    await owed(server).toBe(1);
    calls[0]();
    await owed(server).toBe(0);
  });

  check('is not told of what an earlier run owes before the app is ready', async () => {
    const { app, database, clock } = await start({
      onFinished: () => Promise.reject(new Error('Away.')),
    });
    const id = await finishGame(app);
    await app.close();
    clock.skip(DAY_MS);
    const onFinished = vi.fn();
    const next = await buildServer({ database, onFinished, logLevel: 'silent' }, clock);
    onTestFinished(() => next.close());
    const sweeps = vi.spyOn(Store.prototype, 'countReports');
    onTestFinished(() => sweeps.mockRestore());
    await after(clock, () => sweeps.mock.calls.length).toBeGreaterThan(2);
    expect(onFinished).not.toHaveBeenCalled();
    await next.ready();
    await after(clock, () => idsIn(onFinished)).toContain(id);
  });

  check('is not told of rooms that finished while there was no hook', async () => {
    const first = await start({});
    await finishGame(first.app);
    await first.app.close();
    const onFinished = vi.fn();
    const second = await start({ onFinished, database: first.database, clock: first.clock });
    second.clock.skip(60_000);
    const id = await finishGame(second.app);
    await expect.poll(() => idsIn(onFinished)).toEqual([id]);
    await owed(second).toBe(0);
    expect(idsIn(onFinished)).toEqual([id]);
  });
});

describe.skipIf(noPostgres)('among servers of which one has onFinished', { tags: 'slow' }, () => {
  const postgres = usePostgres();

  test('it reports the others’ rooms too, for as long as it runs', async () => {
    const database = await postgres.createDatabase();
    const onFinished = vi.fn();
    const [plain, hooked] = [
      await startApp({ database }),
      await startApp({ database, onFinished }),
    ];
    await expect.poll(() => sql(database, 'SELECT id FROM reporters')).toHaveLength(1);
    const id = await finishGame(plain.app);
    await expect.poll(() => idsIn(onFinished)).toEqual([id]);
    const marks = () => sql(database, 'SELECT id FROM rooms WHERE report_at IS NOT NULL');
    await expect.poll(marks).toEqual([]);

    await hooked.app.close();
    await finishGame(plain.app);
    expect(await marks()).toEqual([]);
  });
});
