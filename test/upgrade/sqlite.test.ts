import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createServer } from '../../server/index.js';
import { loadDriver } from '../../server/store/sqlite/driver.js';
import { finishCli } from '../server/commands/finish.js';
import { otherProcess } from '../server/store/other-process.js';
import { temporaryDatabase } from '../support/server.js';
import { recording } from './fixtures.js';
import { expectRecordedAnswers, releasedFile } from './release.js';

const recorded = recording('sqlite');
const Sqlite = await loadDriver();

const built = (name) =>
  JSON.stringify(new URL(`../../dist/server/store/sqlite/${name}.js`, import.meta.url));

/** With so small a cache, what is not committed yet reaches the disk as in a large file. */
const MIGRATE_AND_DIE = `
  import { loadDriver } from ${built('driver')};
  import { migrate } from ${built('schema')};
  let [, file, left] = process.argv;
  const connection = new (await loadDriver())(file);
  connection.exec('PRAGMA cache_size = 1');
  const exec = (script) => script.split(';').filter((sql) => sql.trim()).forEach((sql) => {
    connection.exec(sql);
    if (--left === 0) process.kill(process.pid, 'SIGKILL');
  });
  migrate({ exec, prepare: (sql) => connection.prepare(sql) }, file, 'server');`;

function contents(file) {
  const connection = new Sqlite(file);
  const all = (sql) => connection.prepare(sql).all();
  const [{ user_version: version }] = all('PRAGMA user_version');
  const tables = ['sqlite_schema', 'rooms', 'entries', 'owners', 'health'];
  const rows = tables.map((table) => all(`SELECT * FROM ${table}`));
  connection.close();
  return { version, rows };
}

/** Holds what a server of version 0.1.0 holds. */
async function serveAsRelease(file) {
  const server = await otherProcess();
  expect(await server.run(`${file}.lock`, 'BEGIN EXCLUSIVE')).toBe('done');
  expect(await server.run(file, `UPDATE health SET probe = 'only in the log'`)).toBe('done');
}

test('a kill after any statement of the upgrade loses nothing', { timeout: 180_000 }, async () => {
  const file = releasedFile();
  const before = contents(file);
  let statements = 0;
  for (let now = before; now.version === 1; now = contents(file)) {
    expect(now).toEqual(before);
    const args = ['--input-type=module', '-e', MIGRATE_AND_DIE, file, ++statements];
    expect(spawnSync(process.execPath, args).signal).toBe('SIGKILL');
  }
  expect(statements).toBeGreaterThan(10);
  await expectRecordedAnswers(file, recorded);
});

test('a new server does not upgrade a file that the old one is serving', async () => {
  const database = releasedFile();
  await serveAsRelease(database);
  const before = contents(database);
  await expect(createServer({ database })).rejects.toThrow('server is already using');
  expect(contents(database)).toEqual(before);
});

test.for(['serving', 'stopped'])('backup upgrades neither file of a %s old server', async (how) => {
  const [file, copy] = [releasedFile(), temporaryDatabase()];
  if (how === 'serving') await serveAsRelease(file);
  const before = contents(file);
  expect(await finishCli(['backup', copy, `--database=${file}`])).toMatchObject({ code: 0 });
  expect(contents(file)).toEqual(before);
  const { version, rows } = contents(copy);
  expect([version, rows.slice(1)]).toEqual([1, before.rows.slice(1)]);
  await expectRecordedAnswers(copy, recorded);
});

test('delete erases a room beside an old server, and upgrades nothing', async () => {
  const file = releasedFile();
  await serveAsRelease(file);
  const { 'kalah, won': id, 'kalah, rematch': next } = recorded.ids;
  const ending = await finishCli(['delete', id, `--database=${file}`]);
  expect(ending).toEqual({ code: 0, output: expect.stringContaining(next) });
  expect(readFileSync(file, 'latin1')).not.toContain('Annie');
  expect(contents(file).version).toBe(1);
});
