import { once } from 'node:events';
import { linkSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { createServer } from '../../../server/index.js';
import { openDatabase } from '../../../server/store/open.js';
import { inStore } from '../../faults/crowd.js';
import { startApp } from '../../support/app.js';
import { http } from '../../support/client.js';
import { temporaryDatabase, temporaryFolder } from '../../support/server.js';
import { finishCli } from '../commands/finish.js';
import { otherProcess } from './other-process.js';

const IN_USE = 'Another Parlour server is already using';

const refuse = (database, words = IN_USE) =>
  expect(createServer({ database, logLevel: 'silent' })).rejects.toThrow(words);

function linked(link, target) {
  const name = join(temporaryFolder(), 'link');
  link(target, name);
  return name;
}

async function serveInWorker(database) {
  const entry = new URL('../../../dist/server/store/open.js', import.meta.url).href;
  const worker = new Worker(
    `import(${JSON.stringify(entry)}).then((store) => store.openDatabase(${JSON.stringify(database)}, 'server'))`,
    { eval: true },
  );
  const exited = new Promise((resolve) => worker.once('exit', resolve));
  const [error] = await once(worker, 'error');
  await exited;
  expect(error.message).toContain(IN_USE);
}

/** A program that finds a database unlocked takes itself for the last user, and removes the log. */
async function expectLocked(database) {
  const asLastUser = 'PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE';
  const other = await otherProcess();
  expect(await other.run(database, asLastUser)).toBe('database is locked');
  expect(await other.run(`${database}.lock`, 'BEGIN EXCLUSIVE')).toBe('database is locked');
}

test('rooms made after a refused second server and a backup are in the file', async () => {
  const { url, database } = await startApp();
  const createFive = () =>
    Promise.all([1, 2, 3, 4, 5].map(() => http(`${url}/api/boards`, 'POST')));
  await createFive();
  await refuse(database);
  const backup = (file) => finishCli(['backup', file, `--database=${database}`]);
  await backup(temporaryDatabase());
  await createFive();
  const copy = temporaryDatabase();
  await backup(copy);
  expect(await inStore(copy, (store) => store.all(0, 99))).toHaveLength(10);
});

test.for([
  ['a second server', (file) => refuse(file)],
  ['one on a relative path', (file) => refuse(relative('.', file))],
  ['one on a symbolic link', (file) => refuse(linked(symlinkSync, file))],
  [
    'one in a linked folder',
    (file) => refuse(join(linked(symlinkSync, dirname(file)), basename(file))),
  ],
  ['one on a hard link', (file) => refuse(linked(linkSync, file), 'it is a hard link')],
  ['one on its shared memory', (file) => refuse(`${file}-shm`, 'is not a Parlour database')],
  ['one on its lock', (file) => refuse(`${file}.lock`, 'database is locked')],
  ['one in a worker thread', serveInWorker],
  ['a visitor', (file) => inStore(file, (store) => store.all(0, 1))],
])('a server keeps its locks when its own process opens %s', async ([, openAgain]) => {
  const { url, database } = await startApp();
  await http(`${url}/api/boards`, 'POST');
  await openAgain(database);
  await expectLocked(database);
});

test.for(['new', 'used'])(
  'of two servers that start at once on a %s file, one has it',
  async (age) => {
    const database = temporaryDatabase();
    if (age === 'used') await (await startApp({ database })).app.close();
    const starts = await Promise.allSettled([startApp({ database }), startApp({ database })]);
    expect(starts.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
      `${IN_USE} ${database}.`,
    ]);
    await expectLocked(database);
    expect(statSync(database).mode & 0o077).toBe(0);
  },
);

test('a server has its locks although a visitor in its process came first', async () => {
  const { app, database } = await startApp();
  await app.close();
  const visitor = await openDatabase(database, 'visitor');
  await startApp({ database });
  await visitor.close();
  await expectLocked(database);
});

test('a file that has gained a hard link still opens under the name that it was served by', async () => {
  const { app, url, database } = await startApp();
  const { body: board } = await http(`${url}/api/boards`, 'POST');
  await app.close();
  linked(linkSync, database);
  expect((await http(`${(await startApp({ database })).url}/api/boards`)).body).toEqual([board]);
});
