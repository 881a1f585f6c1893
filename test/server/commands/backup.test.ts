import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { startCrowd } from '../../faults/crowd.js';
import { startApp } from '../../support/app.js';
import { http, stockClient } from '../../support/client.js';
import { temporaryDatabase, temporaryFolder } from '../../support/server.js';
import { finishCli } from './finish.js';

test('a backup taken under load restores seats, history and action ids', async () => {
  const { url, database } = await startApp({ rateLimit: false });
  const crowd = await startCrowd(url, 2);
  await crowd.progress();
  const [{ token, roomId, answers }] = crowd.players;
  const [id, seq] = [...answers].at(-1);
  const backup = join(temporaryFolder(), 'it’s "new"', 'backup.db');
  expect(await finishCli(['backup', backup, `--database=${database}`])).toMatchObject({ code: 0 });
  await crowd.finish(database);
  expect(crowd.refusals).toEqual({});
  expect(readdirSync(dirname(backup))).toEqual(['backup.db']);
  expect(statSync(backup).mode & 0o077).toBe(0);

  const restoredFile = temporaryDatabase();
  copyFileSync(backup, restoredFile);
  const restored = await startApp({ database: restoredFile });
  const history = `/api/rooms/${roomId}/updates?limit=${seq + 1}`;
  expect(await http(restored.url + history)).toEqual(await http(url + history));
  const player = await stockClient(restored.url, { token });
  const { seat, room } = await player.sit(roomId);
  expect(seat).toBe(0);
  const action = { type: 'collect', points: 1 };
  expect(await player.act(roomId, action, { id })).toEqual({ ok: true, seq });
  expect(await player.act(roomId, action)).toEqual({ ok: true, seq: room.seq + 1 });
});

test('a backup overwrites nothing', async () => {
  const { app, database } = await startApp();
  await app.close();
  const before = readFileSync(database, 'base64');
  expect(await finishCli(['backup', database, `--database=${database}`])).toEqual({
    code: 1,
    output: `No backup was written to ${database}: the file already exists.\n`,
  });
  expect(readFileSync(database, 'base64')).toBe(before);
});

test.for([
  ['missing.db', 'missing.db cannot be opened: no such file'],
  ['postgres://localhost/parlour', 'use pg_dump'],
])('a backup of %s says why not, and makes no file', async ([database, words]) => {
  const cwd = temporaryFolder();
  const ending = await finishCli(['backup', 'copy.db', `--database=${database}`], { cwd });
  expect(ending).toEqual({ code: 1, output: expect.stringContaining(words) });
  expect(readdirSync(cwd)).toEqual([]);
});
