import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createServer } from '../../server/index.js';
import { loadDriver } from '../../server/store/sqlite/driver.js';
import { startApp } from '../support/app.js';
import { http } from '../support/client.js';
import { runCli, startServer, temporaryDatabase, temporaryFolder } from '../support/server.js';

const Sqlite = await loadDriver();

function execute(file, sql) {
  const connection = new Sqlite(file);
  connection.exec(sql);
  connection.close();
}

/** Every file beside this one, with its bytes. Readers also write to SQLite's shared memory. */
const surroundings = (file) =>
  readdirSync(dirname(file))
    .filter((name) => !name.endsWith('-shm'))
    .map((name) => [name, readFileSync(join(dirname(file), name), 'base64')]);

async function expectOneSentence(args, words) {
  const run = runCli(['--port=0', `--database=${temporaryDatabase()}`, ...args]);
  expect(await run.exited).toBe(1);
  expect(run.output.trim().split('\n')).toEqual([expect.stringContaining(words)]);
}

describe('a file is refused and left untouched', () => {
  test.for([
    ['text', (file) => writeFileSync(file, 'Dear diary'), 'is not a Parlour database'],
    [
      'another program’s database',
      (file) => execute(file, 'PRAGMA journal_mode = WAL; CREATE TABLE rooms (id)'),
      'is not a Parlour database',
    ],
    [
      'from a newer version',
      async (file) => {
        await (await startApp({ database: file })).app.close();
        execute(file, 'PRAGMA user_version = 999');
      },
      'is from a newer version of Parlour',
    ],
  ])('if it is %s', async ([, make, words]) => {
    const database = temporaryDatabase();
    await make(database);
    const before = surroundings(database);
    await expect(createServer({ database })).rejects.toThrow(`${database} ${words}`);
    expect(surroundings(database)).toEqual(before);
  });

  test('if another server uses it, under any name, until that one is killed', async () => {
    const first = await startServer();
    const { body: board } = await http(`${first.url}/api/boards`, 'POST');
    const link = join(temporaryFolder(), 'link.db');
    symlinkSync(first.database, link);
    const before = surroundings(first.database);
    await expectOneSentence([`--database=${link}`], 'Another Parlour server is already using');
    expect(surroundings(first.database)).toEqual(before);

    await first.stop('SIGKILL');
    const { url } = await startApp({ database: link });
    expect((await http(`${url}/api/boards`)).body).toEqual([board]);
  });
});

describe('the command ends in one plain sentence', () => {
  test('for a taken port', async () => {
    const { port } = new URL((await startApp()).url);
    await expectOneSentence([`--port=${port}`], `Port ${port} is already in use`);
  });

  test('for a database that cannot be written', async () => {
    const database = temporaryDatabase();
    mkdirSync(database);
    await expectOneSentence([`--database=${database}`], `${database} cannot be opened`);
  });

  test('for a damaged database', async () => {
    const { app, database } = await startApp();
    await app.close();
    writeFileSync(database, readFileSync(database).fill(0xff, 100));
    await expectOneSentence([`--database=${database}`], `${database} cannot be opened`);
  });

  test.for([
    ['--port=http', 'Use a whole number from 0 to 65535'],
    ['--games=chess', 'There is no game "chess"'],
    ['--trust-proxy=nginx', 'The proxy to trust cannot be read'],
    ['--zzz', "unknown option '--zzz'"],
  ])('for %s', ([flag, words]) => expectOneSentence([flag], words));
});

test('--games offers only those games, and keeps the rooms of the others', async () => {
  const before = await startApp();
  const { room } = (await http(`${before.url}/api/rooms`, 'POST', { game: 'kalah' })).body;
  await before.app.close();

  const { url, stop, database } = await startServer({
    database: before.database,
    args: ['--games=mario,orchard'],
  });
  expect((await http(`${url}/info`)).body.games).toEqual(['mario', 'orchard']);
  expect((await http(`${url}/api/rooms`, 'POST', { game: 'kalah' })).status).toBe(400);
  expect((await http(`${url}/api/rooms`)).body.rooms).toEqual([]);
  expect((await http(`${url}/api/rooms/${room.id}`)).status).toBe(404);
  expect((await http(`${url}/api/boards`, 'POST')).status).toBe(404);
  await stop();

  const after = await startApp({ database });
  expect((await http(`${after.url}/api/rooms`)).body.rooms).toEqual([room]);
});
