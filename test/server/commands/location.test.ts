import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createServer } from '../../../server/index.js';
import { readLocation } from '../../../server/store/location.js';
import { startApp } from '../../support/app.js';
import { temporaryFolder } from '../../support/server.js';
import { otherProcess } from '../store/other-process.js';
import { finishCli } from './finish.js';

test.for([
  ['file:./dev.db', '"file:"'],
  [' FILE:dev.db?mode=rwc', '"FILE:"'],
  ['file::memory:', '"file:"'],
  ['sqlite:x.db', '"sqlite:"'],
  ['sqlite3:x.db', '"sqlite3:"'],
  ['jdbc:postgresql://db/app?password=s3cret', '"jdbc:"'],
  ['mysql://u:s3cret@db/app', '"mysql:"'],
  ['postgresql+psycopg2://u:s3cret@db/app', '"postgresql+psycopg2:"'],
  ['postgres:/u:s3cret@db/app', '"postgres:"'],
  ['u:s3cret@tcp(db:3306)/app', 'another kind of address'],
  ['host=db password=s3cret dbname=app', 'key=value'],
  ['password = s3cret', 'key=value'],
  ['Data Source=app.db;Password=s3cret', 'key=value'],
  ['"postgres://u:s3cret@db/app"', 'quotation marks'],
  [' \n', 'an empty name'],
])('the database %j is refused as %s, with no password', async ([database, words]) => {
  const { message } = await createServer({ database }).catch((error) => error);
  expect(message).toContain(words);
  expect(message).not.toContain('s3cret');
});

test.for([
  ':memory:',
  'C:\\Users\\ann@school\\parlour.db',
  'c:/parlour.db',
  '\\\\?\\C:\\parlour.db',
  'my games/parlour.db',
  'data/year=2026/parlour.db',
  'backup-2026-01-31T10:30:00.db',
  './file:dev.db',
  'POSTGRESQL://u:p@db/app?sslmode=verify-full',
])('%j is a database, with white space around it too', (location) => {
  expect([readLocation(location), readLocation(` ${location}\r\n`)]).toEqual([location, location]);
});

test.for([
  ['serve', '--port=0'],
  ['backup', 'copy.db'],
  ['delete', 'room'],
  ['copy', '--from=file:./dev.db', '--to=postgres://127.0.0.1:1/app'],
  ['backup', 'file:./dev.db', '--database=:memory:'],
])('"%s %s" leaves another program’s file: database alone', async (args) => {
  const cwd = temporaryFolder();
  const file = join(cwd, 'dev.db');
  expect(await (await otherProcess()).run(file, 'CREATE TABLE users (name)')).toBe('done');
  const before = readFileSync(file, 'base64');
  const env = { ...process.env, DATABASE_URL: 'file:./dev.db' };
  expect(await finishCli(args, { cwd, env })).toEqual({
    code: 1,
    output: expect.stringMatching(/^.*starts with "file:".*\n$/),
  });
  expect([readdirSync(cwd), readFileSync(file, 'base64')]).toEqual([['dev.db'], before]);
});

test('white space around a path is dropped, but never at the cost of a file with games', async () => {
  const file = join(temporaryFolder(), 'parlour.db');
  await (await startApp({ database: `${file}\r` })).app.close();
  expect(readdirSync(dirname(file))).toEqual(['parlour.db', 'parlour.db.lock']);
  renameSync(file, `${file}\r`);
  await expect(createServer({ database: `${file}\r` })).rejects.toThrow('rename the file');
});
