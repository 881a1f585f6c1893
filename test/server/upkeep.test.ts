import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../server/store/open.js';
import { Store } from '../../server/store/store.js';
import { startApp } from '../support/app.js';
import { http, metric, seatedKalah, sowing, stockClient } from '../support/client.js';
import { DAY_MS, MINUTE_MS, testClock } from '../support/clock.js';
import { times } from '../support/times.js';
import { countRows } from './store/count-rows.js';

const idsAt = async (address) => (await http(address)).body.rooms.map(({ id }) => id);
const liveIds = (url) => idsAt(`${url}/api/rooms?live=true`);

/** The expiry rests from the end of a run, so time that is skipped during one would not count. */
function clockForExpiry() {
  const clock = testClock();
  let resting = false;
  return {
    ...clock,
    after(ms, task) {
      if (ms !== 10 * MINUTE_MS) return clock.after(ms, task);
      resting = true;
      const cancel = clock.after(ms, () => {
        resting = false;
        task();
      });
      return () => {
        resting = false;
        cancel();
      };
    },
    async skip(ms) {
      await vi.waitUntil(() => resting, { timeout: 20_000, interval: 5 });
      clock.skip(ms);
    },
  };
}

test('an idle room leaves memory and comes back as it was, and a watched one stays', async () => {
  const { url, clock } = await startApp();
  const { id, players } = await seatedKalah(url);
  await players[0].act(id, sowing(1), { id: 'first' });
  await players[0].watch((await players[0].create({ game: 'kalah' })).id);
  for (const player of players) await player.must('room:leave', { roomId: id });
  clock.skip(6000);
  await expect.poll(() => metric(url, 'parlour_rooms')).toBe(1);
  expect(await players[0].act(id, sowing(1), { id: 'first' })).toEqual({ ok: true, seq: 3 });
  expect(await players[1].act(id, sowing(1))).toEqual({ ok: true, seq: 4 });
});

test('rooms that never started go after a week, and others only under a retention time', async () => {
  const { app, url, database, clock } = await startApp({ clock: clockForExpiry() });
  const expectRooms = (url, ids) =>
    expect.poll(async () => (await idsAt(`${url}/api/rooms`)).sort()).toEqual(ids.sort());
  // At each step an older room goes, which shows that those that stay were looked at.
  const { id: older, players } = await seatedKalah(url);
  const neverStarted = async () => (await players[0].create({ game: 'kalah' })).id;
  await neverStarted();
  await clock.skip(0.2 * DAY_MS);
  const { id: started } = await seatedKalah(url);
  const waiting = await times(45, neverStarted);

  await clock.skip(6.9 * DAY_MS);
  await expectRooms(url, [older, started, ...waiting]);
  await clock.skip(0.2 * DAY_MS);
  await expectRooms(url, [older, started]);
  await neverStarted();
  await clock.skip(1000 * DAY_MS);
  await expectRooms(url, [older, started]);
  await app.close();

  const retaining = await startApp({ database, clock, retentionMs: 1007.2 * DAY_MS });
  await expectRooms(retaining.url, [started]);
  await clock.skip(0.2 * DAY_MS);
  await expectRooms(retaining.url, []);
});

test('a deletion that was cut short is finished by the next server', { tags: 'slow' }, async () => {
  const { app, url, database } = await startApp({ rateLimit: false });
  const [kept, { id, players }] = [await seatedKalah(url), await seatedKalah(url)];
  for (let n = 0; n < 300; n++) await players[0].sit(id, `Ann ${n}`);
  await app.close();
  const visitor = await openDatabase(database, 'visitor');
  onTestFinished(() => visitor.close());
  const store = new Store(visitor, console);
  await store.remove(id);
  await store.purge();
  expect(await countRows(visitor)).toMatchObject({ rooms: 2 });

  const next = await startApp({ database });
  expect((await http(`${next.url}/api/rooms/${id}`)).status).toBe(404);
  await expect.poll(() => countRows(visitor)).toEqual({ rooms: 1, entries: 3, owners: 3 });
  expect(await idsAt(`${next.url}/api/rooms`)).toEqual([kept.id]);
});

test('the lobby shows rooms that somebody is in, or that moved a moment ago', async () => {
  const { url, clock } = await startApp();
  const { id: playing, players } = await seatedKalah(url);
  const host = await stockClient(url);
  const [{ id: waiting }] = await times(2, () => host.create({ game: 'kalah' }));
  await host.sit(waiting);
  expect(await liveIds(url)).toEqual([waiting, playing]);

  for (const client of [host, ...players]) client.socket.disconnect();
  await expect.poll(() => metric(url, 'parlour_connections')).toBe(0);
  expect(await liveIds(url)).toEqual([playing]);
  clock.skip(61_000);
  expect(await liveIds(url)).toEqual([]);
});

test(
  'abandoned rooms do not push a waiting player out of the lobby',
  { tags: 'slow' },
  async () => {
    const { url } = await startApp({ rateLimit: false });
    const host = await stockClient(url);
    const { id } = await host.create({ game: 'kalah' });
    await host.sit(id);
    await times(250, () => host.create({ game: 'kalah' }));
    expect(await liveIds(url)).toEqual([id]);
  },
);
