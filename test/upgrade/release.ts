import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { buildServer } from '../../server/app/create-server.js';
import { systemTime } from '../../server/rooms/time.js';
import { sql, startPostgres } from '../support/postgres.js';
import { temporaryDatabase } from '../support/server.js';
import { readAnswers } from './answers.js';
import { fixture } from './fixtures.js';

export function releasedFile() {
  const file = temporaryDatabase();
  writeFileSync(file, fixture('sqlite.db'));
  return file;
}

export async function releasedDatabase(postgres) {
  const url = await postgres.createDatabase();
  await sql(url, fixture('postgres.sql').toString());
  return url;
}

/** Gives a suite one PostgreSQL. */
export function usePostgres() {
  const postgres = {};
  beforeAll(async () => void Object.assign(postgres, await startPostgres()));
  afterAll(() => postgres.close?.());
  return postgres;
}

/** A server whose clock begins at `at`, so that no recorded room grows old with the calendar. */
export async function serveAt(at, database) {
  const offset = at - Date.now();
  const clock = { ...systemTime, now: () => Date.now() + offset };
  const app = await buildServer({ database, logLevel: 'silent', rateLimit: false }, clock);
  onTestFinished(() => app.close());
  return app.listen({ host: '127.0.0.1', port: 0 });
}

/** Serves the database, and expects every field of every answer that the release gave. */
export async function expectRecordedAnswers(database, { at, ids, answers }) {
  const url = await serveAt(at, database);
  expect(await readAnswers(url, ids)).toMatchObject(answers);
  return url;
}
