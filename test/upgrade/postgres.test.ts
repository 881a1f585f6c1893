import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../server/store/open.js';
import { finishCli } from '../server/commands/finish.js';
import { http } from '../support/client.js';
import { noPostgres, sql, usePostgres } from '../support/postgres.js';
import { runCli } from '../support/server.js';
import { recording } from './fixtures.js';
import { expectRecordedAnswers, releasedDatabase, releasedFile } from './release.js';

const recorded = recording('postgres');

const asAdmin = (database) => database.replace('//parlour', '//postgres');
const upgrade = async (database) => (await openDatabase(database, 'server')).close();
const versionOf = async (database) => (await sql(database, 'SELECT * FROM parlour'))[0].version;

/** An open transaction that has run this. */
async function begin(database, statements) {
  const client = new pg.Client(asAdmin(database));
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`BEGIN; ${statements}`);
  return client;
}

function untilWaiting(database, count, forAtLeast = '0 s') {
  const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database()
    AND wait_event_type = 'Lock' AND query_start <= now() - $1::interval`;
  return expect.poll(() => sql(asAdmin(database), waiting, [forAtLeast])).toHaveLength(count);
}

/** Runs `work` whenever the schema has changed, with `changes` counting them in a transaction. */
const onEachChange = (database, work) =>
  sql(
    asAdmin(database),
    `CREATE OR REPLACE FUNCTION changed() RETURNS event_trigger AS $$
     DECLARE
       changes int := coalesce(nullif(current_setting('test.changes', true), ''), '0')::int + 1;
     BEGIN
       PERFORM set_config('test.changes', changes::text, true);
       IF session_user = 'parlour' THEN ${work} END IF;
     END $$ LANGUAGE plpgsql;
     DROP EVENT TRIGGER IF EXISTS changed;
     CREATE EVENT TRIGGER changed ON ddl_command_end EXECUTE FUNCTION changed()`,
  );

describe.skipIf(noPostgres)('upgrading PostgreSQL', () => {
  const postgres = usePostgres();

  test('loses nothing if it is cut off after any change', async () => {
    const database = await releasedDatabase(postgres);
    const contents = () =>
      sql(database, `SELECT schema_to_xml_and_xmlschema('public', true, false, '')`);
    const before = await contents();
    let changes = 0;
    for (;;) {
      const die = 'PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60);';
      await onEachChange(database, `IF changes = ${++changes} THEN ${die} END IF;`);
      const failure = await upgrade(database).catch((error) => error);
      if (!failure) break;
      expect(failure.message).toContain('terminating connection');
      expect(await contents()).toEqual(before);
    }
    expect(changes).toBeGreaterThan(10);
    await expectRecordedAnswers(database, recorded);
  });

  test('loses nothing if the server is killed half-way', async () => {
    const database = await releasedDatabase(postgres);
    await onEachChange(database, 'IF changes = 8 THEN PERFORM pg_advisory_xact_lock(1); END IF;');
    const hurdle = await begin(database, 'SELECT pg_advisory_xact_lock(1)');
    const { child, exited } = runCli(['--port=0', `--database=${database}`]);
    await untilWaiting(database, 1);
    child.kill('SIGKILL');
    await exited;
    await hurdle.query('COMMIT');
    await expectRecordedAnswers(database, recorded);
  });

  test('has no time limit, and a server that starts meanwhile waits for it', async () => {
    const database = await releasedDatabase(postgres);
    await onEachChange(
      database,
      `ASSERT current_setting('statement_timeout') = '0', 'The upgrade has a time limit.';
       IF changes = 8 THEN PERFORM pg_advisory_xact_lock(1); END IF;`,
    );
    const hurdle = await begin(database, 'SELECT pg_advisory_xact_lock(1)');
    const first = upgrade(database);
    await Promise.race([untilWaiting(database, 1), first]);
    const second = upgrade(database);
    // Longer than a request may take.
    await Promise.race([untilWaiting(database, 2, '4.5 s'), first, second]);
    await hurdle.query('COMMIT');
    await Promise.all([first, second]);
    expect(await versionOf(database)).toBe(2);
  });

  test('tries again after a deadlock with an old server', async () => {
    const database = await releasedDatabase(postgres);
    const hurdle = await begin(database, 'SELECT FROM entries');
    // Whoever first looks for the deadlock is the one to fail.
    const old = await begin(database, `SET deadlock_timeout = '1h'; SELECT FROM owners`);
    const upgraded = upgrade(database);
    await untilWaiting(database, 1);
    const read = old.query('SELECT FROM rooms; COMMIT');
    await untilWaiting(database, 2);
    await hurdle.query('COMMIT');
    await Promise.all([read, upgraded]);
    await expectRecordedAnswers(database, recorded);
  });

  test('leaves an old server unable to write, to expire rooms or to seem healthy', async () => {
    const database = await releasedDatabase(postgres);
    const statements = [
      `SELECT parlour_write('{}')`,
      'DELETE FROM rooms WHERE serial IN (SELECT serial FROM rooms WHERE active_at < 0)',
      `UPDATE health SET probe = ''`,
    ];
    for (const statement of statements) await sql(database, statement);
    await upgrade(database);
    for (const statement of statements) {
      await expect(sql(database, statement)).rejects.toThrow('does not exist');
    }
  });

  test('works under a publication of all tables', async () => {
    const database = await releasedDatabase(postgres);
    await sql(asAdmin(database), 'CREATE PUBLICATION feed FOR ALL TABLES');
    const url = await expectRecordedAnswers(database, recorded);
    expect(await http(`${url}/health`)).toMatchObject({ status: 200 });
    expect(await http(`${url}/api/boards`, 'POST')).toMatchObject({ status: 200 });
  });

  test('is not done by delete, which would stop the old servers', async () => {
    const database = await releasedDatabase(postgres);
    const { 'kalah, won': id, 'kalah, rematch': next } = recorded.ids;
    const ending = await finishCli(['delete', id, `--database=${database}`]);
    expect(ending).toEqual({ code: 0, output: expect.stringContaining(next) });
    expect(await sql(database, 'SELECT FROM rooms WHERE id = $1', [id])).toEqual([]);
    expect(await versionOf(database)).toBe(1);
  });

  test('is done by copy, from a file of the old version too', async () => {
    const database = await releasedDatabase(postgres);
    await sql(database, 'DELETE FROM rooms');
    const ending = await finishCli(['copy', '--from', releasedFile(), '--to', database]);
    expect(ending).toMatchObject({ code: 0 });
    await expectRecordedAnswers(database, recording('sqlite'));
  });
});
