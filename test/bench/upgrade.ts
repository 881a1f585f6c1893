// How long the upgrade from version 0.1.0 takes for a million entries.
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDatabase } from '../../server/store/open.js';
import { loadDriver } from '../../server/store/sqlite/driver.js';
import { sql, startPostgres } from '../support/postgres.js';
import { fixture, recording } from '../upgrade/fixtures.js';
import { machine, medianAndSpread, printHead, printRow } from './report.js';

const ENTRIES = 1_000_000;
const RUNS = Number(process.env.RUNS ?? 3);
/** Only the three entries of each room that seat people are rewritten, so short games cost most. */
const ENTRIES_PER_ROOM = [50, 5];
const ROOMS_AT_ONCE = 100;

/** Multiplies a recorded game of Kalah, whose fourth entry is a move, as if many played at once. */
function filling(kind, entriesPerRoom, copyId) {
  const model = `(SELECT serial FROM rooms WHERE id = '${recording(kind).ids['kalah, running']}')`;
  const upTo = (count) =>
    `(WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n + 1 < ${count})
      SELECT n FROM up)`;
  const same = 'game, options, listed, open, created_at, status, seats, active_at';
  return `
    INSERT INTO rooms (id, ${same})
      SELECT ${copyId}, ${same} FROM rooms, ${upTo(ENTRIES / entriesPerRoom)} copies
      WHERE serial = ${model};
    INSERT INTO entries
      SELECT r.serial, n, at, e.status, version, state, events, actor,
        CASE WHEN n > 2 THEN '"action ' || n || '"' END, action, e.seats, NULL
      FROM rooms r, ${upTo(entriesPerRoom)} seqs, entries e
      WHERE r.serial > (SELECT max(room) FROM entries)
        AND e.room = ${model} AND e.seq = CASE WHEN n > 2 THEN 3 ELSE n END
      ORDER BY r.serial / ${ROOMS_AT_ONCE}, n, r.serial;`;
}

async function secondsToUpgrade(location) {
  const started = performance.now();
  await (await openDatabase(location, 'server')).close();
  return (performance.now() - started) / 1000;
}

async function onSqlite(entriesPerRoom) {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-'));
  try {
    const file = join(folder, 'parlour.db');
    writeFileSync(file, fixture('sqlite.db'));
    const connection = new (await loadDriver())(file);
    connection.exec(filling('sqlite', entriesPerRoom, 'hex(randomblob(18))'));
    connection.close();
    return { bytes: statSync(file).size, seconds: await secondsToUpgrade(file) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function onPostgres(entriesPerRoom) {
  const postgres = await startPostgres({ fsync: true });
  try {
    const url = await postgres.createDatabase();
    await sql(url, fixture('postgres.sql').toString());
    await sql(url, filling('postgres', entriesPerRoom, 'gen_random_uuid()'));
    await sql(url, 'VACUUM ANALYZE');
    await sql(postgres.adminUrl, 'CHECKPOINT');
    const [{ bytes }] = await sql(url, 'SELECT pg_database_size(current_database()) AS bytes');
    return { bytes, seconds: await secondsToUpgrade(url) };
  } finally {
    await postgres.close();
  }
}

console.log(machine);
printHead('Database', 'Rooms', 'Entries in each', 'MB before', 'Seconds');
for (const [name, upgrade] of Object.entries({ SQLite: onSqlite, PostgreSQL: onPostgres })) {
  for (const entriesPerRoom of ENTRIES_PER_ROOM) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await upgrade(entriesPerRoom));
    const rooms = (ENTRIES / entriesPerRoom).toLocaleString('en');
    const seconds = medianAndSpread(runs.map(({ seconds }) => seconds));
    printRow(name, rooms, entriesPerRoom, Math.round(runs[0].bytes / 1e6), seconds);
  }
}
