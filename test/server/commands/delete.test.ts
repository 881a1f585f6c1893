import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadDriver } from '../../../server/store/sqlite/driver.js';
import { startCrowd } from '../../faults/crowd.js';
import { http, refusal, seatedKalah, sowing, stockClient } from '../../support/client.js';
import { startServer } from '../../support/server.js';
import { otherProcess } from '../store/other-process.js';
import { finishCli } from './finish.js';

const NAME = 'Rumpelstiltskin';

const allBytes = (file) =>
  readdirSync(dirname(file))
    .map((name) => readFileSync(join(dirname(file), name), 'latin1'))
    .join();

test.for(['serving', 'stopped'])('delete leaves no trace on a %s server', async (how) => {
  const server = await startServer();
  const { url, database } = server;
  const kept = await seatedKalah(url);
  const { id, players } = await seatedKalah(url);
  await players[0].sit(id, NAME);
  await players[0].sit(id, 'Ann');
  await players[0].act(id, sowing(1));
  if (how !== 'serving') await server.stop();
  leaveStaleCopy(database);
  expect(allBytes(database)).toContain(NAME);

  const ending = await finishCli(['delete', id, `--database=${database}`]);
  expect(ending).toEqual({ code: 0, output: `Deleted room ${id}.\n` });
  expect(allBytes(database)).not.toMatch(new RegExp(`${NAME}|${id}`));

  if (how !== 'serving') await server.start();
  await expect.poll(() => players[1].socket.connected).toBe(false);
  const back = await stockClient(url, { token: players[1].token });
  expect(await back.act(id, sowing(1))).toMatchObject(refusal('NOT_FOUND'));
  expect(await back.must('room:mine', {})).toMatchObject({ rooms: [] });
  expect((await http(`${url}/api/rooms`)).body.rooms).toMatchObject([{ id: kept.id }]);
  const other = await stockClient(url, { token: kept.players[0].token });
  expect(await other.act(kept.id, sowing(1))).toEqual({ ok: true, seq: 3 });
});

test('delete points to a rematch, and says when there is no such room', async () => {
  const { url, database } = await startServer();
  const { id, players } = await seatedKalah(url);
  await players[0].act(id, { type: 'resign' });
  for (const player of players) await player.must('room:rematch', { roomId: id });
  const { next } = (await players[0].sit(id)).room;
  const args = ['delete', id, `--database=${database}`];
  expect(await finishCli(args)).toEqual({ code: 0, output: expect.stringContaining(next) });
  expect(await finishCli(args)).toEqual({ code: 1, output: `There is no room "${id}".\n` });
});

test('delete erases rooms from a large file while ten games go on', async () => {
  const { url, database } = await startServer({ args: ['--no-rate-limit'] });
  const rooms = [await seatedKalah(url), await seatedKalah(url), await seatedKalah(url)];
  for (const { id, players } of rooms) await players[0].sit(id, NAME);
  const other = await otherProcess();
  const fortyMegabytes = 'CREATE TABLE ballast AS SELECT zeroblob(40000000)';
  await expect.poll(() => other.run(database, fortyMegabytes)).toBe('done');
  const crowd = await startCrowd(url, 10);
  for (const { id } of rooms) {
    await crowd.progress();
    const ending = await finishCli(['delete', id, `--database=${database}`]);
    expect(ending).toEqual({ code: 0, output: `Deleted room ${id}.\n` });
  }
  await crowd.finish(database);
  expect(allBytes(database).includes(NAME)).toBe(false);
});

test('delete waits for a reader such as a backup, and the players do not', async () => {
  const { url, database } = await startServer();
  const [kept, { id }] = [await seatedKalah(url), await seatedKalah(url)];
  const reader = await otherProcess();
  expect(await reader.run(database, 'BEGIN; SELECT * FROM rooms')).toBe('done');
  const ending = finishCli(['delete', id, `--database=${database}`]);
  await expect.poll(() => http(`${url}/api/rooms/${id}`)).toMatchObject({ status: 404 });
  for (let n = 0; n < 20; n++) await kept.players[0].sit(kept.id, `Ann ${n}`);
  await reader.run(database, 'COMMIT');
  expect(await ending).toEqual({ code: 0, output: `Deleted room ${id}.\n` });
  expect(allBytes(database)).not.toContain(id);
});

test('while another program writes, a move waits its turn and readers are served', async () => {
  const { url, database } = await startServer();
  const { id, players } = await seatedKalah(url);
  const writer = await otherProcess();
  expect(await writer.run(database, 'BEGIN IMMEDIATE')).toBe('done');
  const answer = players[0].act(id, sowing(1));
  for (let n = 0; n < 3; n++) await players[0].must('room:mine', {});
  await writer.run(database, 'COMMIT');
  expect(await answer).toEqual({ ok: true, seq: 3 });
});

const Sqlite = await loadDriver();

/** Puts the name into unused space, as a page split does now and then. */
function leaveStaleCopy(file) {
  const connection = new Sqlite(file);
  connection.exec(`PRAGMA busy_timeout = 5000; PRAGMA secure_delete = OFF;
    CREATE TABLE stale AS SELECT 'an old row with ${NAME}' AS name; DROP TABLE stale`);
  connection.close();
}
