import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { describeFailure, PlainError } from '../../app/failures.js';
import type { Role } from '../database.js';
import { IN_MEMORY } from '../location.js';
import { isBusy, whenFree } from './busy.js';
import { SqliteDatabase } from './database.js';
import { loadDriver, type Connection, type Driver } from './driver.js';
import { inspect } from './inspect.js';
import { migrate } from './schema.js';

/** How long to wait for another program, such as `parlour delete`, that is writing to the file. */
const PATIENCE_MS = { server: 5000, visitor: 30_000 };
const LOCK_PATIENCE_MS = 500;

/** Busy rooms write the same index pages again and again, and a checkpoint copies each only once. */
const SETTINGS = `
  PRAGMA wal_autocheckpoint = 8000;
  PRAGMA cache_size = -16000;
  PRAGMA synchronous = FULL;
  PRAGMA fullfsync = ON;
  PRAGMA foreign_keys = ON;
  PRAGMA secure_delete = ON;`;

/**
 * A `server` creates the file if need be and must be alone on it. A `visitor` works beside one.
 * Only SQLite may open the files: it knows not to close one that this process has locks on.
 */
export async function openSqlite(path: string, role: Role): Promise<SqliteDatabase> {
  const Driver = await loadDriver();
  const opened: Connection[] = [];
  const open = (file: string): Connection => {
    const connection = new Driver(file);
    opened.unshift(connection);
    connection.exec('PRAGMA busy_timeout = 0');
    return connection;
  };
  const closeAll = (): void => {
    for (const connection of opened.splice(0)) connection.close();
  };
  try {
    if (path !== IN_MEMORY) {
      if (role === 'server' && !existsSync(path)) create(Driver, path);
      await inspect(path, role === 'server');
      const lockFile = findLockFile(path);
      if (role === 'server') await lock(open(lockFile), path);
    }
    const connection = open(path);
    const schema = await whenFree(() => prepare(connection, path, role), PATIENCE_MS[role]);
    return new SqliteDatabase(connection, schema, PATIENCE_MS[role], closeAll);
  } catch (error) {
    closeAll();
    if (error instanceof PlainError) throw error;
    throw new PlainError(`The database ${path} cannot be opened: ${describeFailure(error)}.`);
  }
}

function prepare(connection: Connection, path: string, role: Role): number {
  connection.exec(SETTINGS);
  // Before the switch to WAL, so that a new file's own header says whose it is.
  const schema = migrate(connection, path, role);
  connection.exec('PRAGMA journal_mode = WAL');
  return schema;
}

function create(Driver: Driver, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  // SQLite would not say why it cannot.
  accessSync(dirname(path), constants.W_OK);
  new Driver(path).close();
  chmodSync(path, 0o600);
}

/** Under a second name, a file would get a lock and a log of its own, and be corrupted. */
function findLockFile(path: string): string {
  const lockFile = `${realpathSync(path)}.lock`;
  if (statSync(path).nlink > 1 && !existsSync(lockFile)) {
    throw new Error('it is a hard link, so use the file’s first name, or a copy');
  }
  return lockFile;
}

/** The system drops this lock with the process, however that ends. */
async function lock(lockFile: Connection, path: string): Promise<void> {
  try {
    const take = (): unknown => lockFile.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    await whenFree(take, LOCK_PATIENCE_MS);
  } catch (error) {
    if (!isBusy(error)) throw error;
    throw new PlainError(`Another Parlour server is already using ${path}.`);
  }
}
