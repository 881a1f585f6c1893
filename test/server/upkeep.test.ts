import { expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { http, metric, seatedKalah, sowing, stockClient } from '../support/client.js';
import { stopDate } from '../support/date.js';
import { times } from '../support/times.js';

const DAY_MS = 86_400_000;

const liveIds = async (url) =>
  (await http(`${url}/api/rooms?live=true`)).body.rooms.map(({ id }) => id);

test('an idle room leaves memory and comes back as it was, and a watched one stays', async () => {
  const date = stopDate();
  const { url } = await startApp();
  const { id, players } = await seatedKalah(url);
  await players[0].act(id, sowing(1), { id: 'first' });
  await players[0].watch((await players[0].create({ game: 'kalah' })).id);
  for (const player of players) await player.must('room:leave', { roomId: id });
  date.skip(6000);
  await expect.poll(() => metric(url, 'parlour_rooms')).toBe(1);
  expect(await players[0].act(id, sowing(1), { id: 'first' })).toEqual({ ok: true, seq: 3 });
  expect(await players[1].act(id, sowing(1))).toEqual({ ok: true, seq: 4 });
});

test('rooms that never started go after a week, and others only under a retention time', async () => {
  const date = stopDate();
  const first = await startApp();
  const { id: started, players } = await seatedKalah(first.url);
  const waiting = await times(45, () => players[0].create({ game: 'kalah' }));
  await first.app.close();

  async function expectLater(days, ids, retentionMs) {
    date.skip(days * DAY_MS);
    const { app, url } = await startApp({ database: first.database, retentionMs });
    const stored = async () => (await http(`${url}/api/rooms`)).body.rooms.map(({ id }) => id);
    await expect.poll(async () => (await stored()).sort()).toEqual(ids.sort());
    await app.close();
  }
  await expectLater(6.9, [started, ...waiting.map(({ id }) => id)]);
  await expectLater(0.2, [started]);
  await expectLater(1000, [started]);
  await expectLater(0, [started], 1010 * DAY_MS);
  await expectLater(0, [], 1000 * DAY_MS);
});

test('the lobby shows rooms that somebody is in, or that moved a moment ago', async () => {
  const date = stopDate();
  const { url } = await startApp();
  const { id: playing, players } = await seatedKalah(url);
  const host = await stockClient(url);
  const [{ id: waiting }] = await times(2, () => host.create({ game: 'kalah' }));
  await host.sit(waiting);
  expect(await liveIds(url)).toEqual([waiting, playing]);

  for (const client of [host, ...players]) client.socket.disconnect();
  await expect.poll(() => liveIds(url)).toEqual([playing]);
  date.skip(61_000);
  expect(await liveIds(url)).toEqual([]);
});

test('abandoned rooms do not push a waiting player out of the lobby', async () => {
  const { url } = await startApp({ rateLimit: false });
  const host = await stockClient(url);
  const { id } = await host.create({ game: 'kalah' });
  await host.sit(id);
  await times(250, () => host.create({ game: 'kalah' }));
  expect(await liveIds(url)).toEqual([id]);
});
