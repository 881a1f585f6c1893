import { closeSync, constants, mkdirSync, openSync, readSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeFailure, PlainError } from '../../failures.js';
import { SqliteDatabase } from './database.js';
import { loadDriver, type Connection } from './driver.js';
import { checkOrigin, migrate } from './schema.js';

const HEADER = { size: 100, magic: 'SQLite format 3\0', userVersion: 60, applicationId: 68 };

/** A `server` creates the file if need be and must be alone on it. A `visitor` works beside one. */
export async function openSqlite(
  path: string,
  role: 'server' | 'visitor',
): Promise<SqliteDatabase> {
  const Driver = await loadDriver();
  const opened: Connection[] = [];
  const open = (file: string): Connection => {
    const connection = new Driver(file);
    opened.unshift(connection);
    return connection;
  };
  const closeAll = (): void => {
    for (const connection of opened.splice(0)) connection.close();
  };
  try {
    if (path !== ':memory:') {
      inspect(path, role === 'server');
      if (role === 'server') lock(open(`${realpathSync(path)}.lock`), path);
    }
    const connection = open(path);
    connection.exec(`PRAGMA busy_timeout = ${role === 'server' ? 1000 : 10_000}`);
    // Before the switch to WAL, so that a new file's own header says whose it is.
    migrate(connection, path);
    // Busy rooms write the same index pages again and again, and a checkpoint copies each only once.
    connection.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA wal_autocheckpoint = 8000;
      PRAGMA cache_size = -16000;
      PRAGMA synchronous = FULL;
      PRAGMA fullfsync = ON;
      PRAGMA foreign_keys = ON;
      PRAGMA secure_delete = ON;`);
    return new SqliteDatabase(connection, closeAll);
  } catch (error) {
    closeAll();
    if (error instanceof PlainError) throw error;
    throw new PlainError(`The database ${path} cannot be opened: ${describeFailure(error)}.`);
  }
}

/** Reads the header as plain bytes, since SQLite may write to a file merely by opening it. */
function inspect(path: string, create: boolean): void {
  if (create) mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, constants.O_RDWR | (create ? constants.O_CREAT : 0), 0o600);
  try {
    const header = Buffer.alloc(HEADER.size);
    if (readSync(file, header) === 0 && create) return;
    const isSqlite = header.toString('latin1').startsWith(HEADER.magic);
    const applicationId = isSqlite ? header.readInt32BE(HEADER.applicationId) : 0;
    checkOrigin(path, applicationId, header.readInt32BE(HEADER.userVersion));
  } finally {
    closeSync(file);
  }
}

/** The system drops this lock with the process, however that ends. */
function lock(lockFile: Connection, path: string): void {
  try {
    lockFile.exec('PRAGMA busy_timeout = 500; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    if (!String(error).includes('locked')) throw error;
    throw new PlainError(`Another Parlour server is already using ${path}.`);
  }
}
