import { expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { http, metric, seatedKalah, sowing, stockClient } from '../support/client.js';
import { DAY_MS } from '../support/clock.js';
import { times } from '../support/times.js';

const idsAt = async (address) => (await http(address)).body.rooms.map(({ id }) => id);
const liveIds = (url) => idsAt(`${url}/api/rooms?live=true`);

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
  const { app, url, database, clock } = await startApp();
  const expectRooms = (url, ids) =>
    expect.poll(async () => (await idsAt(`${url}/api/rooms`)).sort()).toEqual(ids.sort());
  // At each step an older room goes, which shows that those that stay were looked at.
  const { id: older, players } = await seatedKalah(url);
  const neverStarted = async () => (await players[0].create({ game: 'kalah' })).id;
  await neverStarted();
  clock.skip(0.2 * DAY_MS);
  const { id: started } = await seatedKalah(url);
  const waiting = await times(45, neverStarted);

  clock.skip(6.9 * DAY_MS);
  await expectRooms(url, [older, started, ...waiting]);
  clock.skip(0.2 * DAY_MS);
  await expectRooms(url, [older, started]);
  await neverStarted();
  clock.skip(1000 * DAY_MS);
  await expectRooms(url, [older, started]);
  await app.close();

  const retaining = await startApp({ database, clock, retentionMs: 1007.2 * DAY_MS });
  await expectRooms(retaining.url, [started]);
  clock.skip(0.2 * DAY_MS);
  await expectRooms(retaining.url, []);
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

test('abandoned rooms do not push a waiting player out of the lobby', async () => {
  const { url } = await startApp({ rateLimit: false });
  const host = await stockClient(url);
  const { id } = await host.create({ game: 'kalah' });
  await host.sit(id);
  await times(250, () => host.create({ game: 'kalah' }));
  expect(await liveIds(url)).toEqual([id]);
});
