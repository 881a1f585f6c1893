import { spawnSync } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Worker } from 'node:worker_threads';
import { startApp } from '../../support/app.js';
import { http, refusal, seatedKalah, sowing } from '../../support/client.js';
import { temporaryDatabase } from '../../support/server.js';
import { otherProcess } from './other-process.js';

/** Gives a function that lists the threads that have been sent a request of this name. */
function watchThreads() {
  const spy = vi.spyOn(Worker.prototype, 'postMessage');
  onTestFinished(() => spy.mockRestore());
  return (name) => spy.mock.contexts.filter((_, n) => spy.mock.calls[n][0][1]?.[0] === name);
}

const endAll = (threads) => Promise.all(threads.map((thread) => thread.terminate()));

test('threads that die fail what they were asked, and are replaced', { tags: 'slow' }, async () => {
  const asked = watchThreads();
  const { url, database } = await startApp();
  const { id, players } = await seatedKalah(url);
  const other = await otherProcess();
  expect(await other.run(database, 'BEGIN IMMEDIATE')).toBe('done');
  const writes = asked('write').length;
  const answer = players[0].act(id, sowing(1));
  await expect.poll(() => asked('write').length).toBeGreaterThan(writes);
  await endAll(asked('open'));
  expect(await answer).toMatchObject(refusal('UNAVAILABLE'));

  expect(await other.run(`${database}.lock`, 'BEGIN EXCLUSIVE')).toBe('database is locked');
  await other.run(database, 'COMMIT');
  expect(await players[0].act(id, sowing(1))).toEqual({ ok: true, seq: 3 });
  expect((await http(`${url}/api/rooms`)).body.rooms).toMatchObject([{ id, seq: 3 }]);
});

test(
  'a new thread makes no empty file in place of one that was moved',
  { tags: 'slow' },
  async () => {
    const asked = watchThreads();
    const { url, database } = await startApp();
    renameSync(database, `${database}.moved`);
    await endAll(asked('open'));
    expect(await http(`${url}/health`)).toMatchObject({ status: 503 });
    expect(existsSync(database)).toBe(false);
    renameSync(`${database}.moved`, database);
    await expect.poll(() => http(`${url}/health`)).toMatchObject({ status: 200 });
  },
);

test('a closed database leaves no log, no warning and nothing running', { tags: 'slow' }, () => {
  const file = temporaryDatabase();
  const entry = new URL('../../../dist/server/store/open.js', import.meta.url);
  const program = `
    import { openDatabase } from ${JSON.stringify(entry)};
    const threads = [];
    process.on('worker', (thread) => threads.push(thread));
    await (await openDatabase(process.argv[1], 'server')).close();
    // A thread that has ended has the id -1, so this tells an exit from a wait for the spares.
    process.on('beforeExit', () => console.log(threads.map(({ threadId }) => threadId > 0).join()));`;
  const args = ['--input-type=module', '-e', program, file];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: 'true,true\n',
    stderr: '',
  });
  expect(existsSync(`${file}-wal`)).toBe(false);
});
