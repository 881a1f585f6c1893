import { writeFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { buildServer } from '../../server/app/create-server.js';
import { systemTime } from '../../server/rooms/time.js';
import { sql } from '../support/postgres.js';
import { temporaryDatabase } from '../support/server.js';
import { readAnswers } from './answers.js';
import { fixture } from './fixtures.js';

export function releasedFile(name = 'sqlite') {
  const file = temporaryDatabase();
  writeFileSync(file, fixture(`${name}.db`));
  return file;
}

export async function releasedDatabase(postgres, name = 'postgres') {
  const url = await postgres.createDatabase();
  await sql(url, fixture(`${name}.sql`).toString());
  return url;
}

/** A server whose clock begins at `at`, so that no recorded room grows old with the calendar. */
export async function startAt(at, database, options) {
  const offset = at - Date.now();
  const clock = { ...systemTime, now: () => Date.now() + offset };
  const app = await buildServer(
    { database, logLevel: 'silent', rateLimit: false, ...options },
    clock,
  );
  onTestFinished(() => app.close());
  return { app, url: await app.listen({ host: '127.0.0.1', port: 0 }) };
}

export const serveAt = async (at, database) => (await startAt(at, database)).url;

/** Serves the database, and expects every field of every answer that the release gave. */
export async function expectRecordedAnswers(database, { at, ids, answers }) {
  const url = await serveAt(at, database);
  expect(await readAnswers(url, ids)).toMatchObject(answers);
  return url;
}
