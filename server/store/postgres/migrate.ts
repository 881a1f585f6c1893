import pg from 'pg';
import { z } from 'zod';
import { PlainError } from '../../app/failures.js';
import type { Role } from '../database.js';
import { MIGRATIONS } from './schema.js';

/** "Parl", as the key of the lock that lets one server migrate at a time. */
const MIGRATION_LOCK = 0x5061726c;
/** While a migration waits for the tables, every older server waits behind it. */
const LOCK_PATIENCE_MS = 30_000;
const SQLSTATE = {
  undefinedTable: '42P01',
  duplicateTable: '42P07',
  deadlock: '40P01',
  lockTimeout: '55P03',
};

/** A dump or a template carries the id along, so the object numbers tell such a copy apart. */
const READ_MARK = `
  SELECT p.version, concat_ws('-', p.id, d.oid, p.tableoid) AS identity
  FROM parlour p, pg_database d WHERE d.datname = current_database()`;

const markRow = z.object({ version: z.number(), identity: z.string() });

type Mark = z.output<typeof markRow>;

/** Makes or upgrades the tables. Gives their version, and a name that only this database has. */
export async function migrate(pool: pg.Pool, role: Role): Promise<Mark> {
  let mark = await readMark(pool).catch((error: unknown) => {
    if (sqlState(error) !== SQLSTATE.undefinedTable) throw error;
  });
  if (!mark && role === 'reader') {
    throw new PlainError(
      'The PostgreSQL database has no tables of Parlour’s: no server has used it.',
    );
  }
  if (!mark || (role === 'server' && mark.version < MIGRATIONS.length)) {
    await checkEncoding(pool);
    await runMigrations(pool);
    mark = await readMark(pool);
  }
  if (mark.version > MIGRATIONS.length) {
    throw new PlainError(
      'The PostgreSQL database is from a newer version of Parlour: upgrade to use it.',
    );
  }
  return mark;
}

async function runMigrations(pool: pg.Pool): Promise<void> {
  try {
    await pool.query(migrationScript());
  } catch (error) {
    // The queries of an older server lock the tables in any order.
    if (sqlState(error) === SQLSTATE.deadlock) return runMigrations(pool);
    if (sqlState(error) === SQLSTATE.lockTimeout) {
      throw new PlainError(
        'The PostgreSQL database cannot be upgraded while a program such as pg_dump holds its tables: start again when that has ended.',
      );
    }
    if (sqlState(error) !== SQLSTATE.duplicateTable) throw error;
    throw new PlainError(
      'The PostgreSQL database has another program’s tables: give Parlour one of its own.',
    );
  }
}

/** One message and so one transaction: a server that stops half-way cannot keep the lock. */
function migrationScript(): string {
  const steps = MIGRATIONS.map(
    (migration, version) => `
      DO $migration$ BEGIN
        IF (SELECT version FROM parlour) <= ${version} THEN
          ${migration}
        END IF;
      END $migration$;`,
  );
  return `
    SET LOCAL enable_seqscan = on;
    SELECT pg_advisory_xact_lock(${MIGRATION_LOCK});
    SET LOCAL lock_timeout = ${LOCK_PATIENCE_MS};
    CREATE TABLE IF NOT EXISTS parlour AS SELECT 0 AS version, gen_random_uuid() AS id;
    ${steps.join('')}
    UPDATE parlour SET version = greatest(version, ${MIGRATIONS.length});`;
}

async function readMark(pool: pg.Pool): Promise<Mark> {
  const { rows } = await pool.query(READ_MARK);
  return markRow.parse(rows[0]);
}

/** In any other encoding, one player's name could fail the batch of every room. */
async function checkEncoding(pool: pg.Pool): Promise<void> {
  const { rowCount } = await pool.query(`SELECT WHERE current_setting('server_encoding') = 'UTF8'`);
  if (rowCount === 0) throw new PlainError('The PostgreSQL database must have the encoding UTF8.');
}

function sqlState(error: unknown): string | undefined {
  return error instanceof pg.DatabaseError ? error.code : undefined;
}
