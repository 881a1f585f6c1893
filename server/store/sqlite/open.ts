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
import { SqliteDatabase, type Serving } from './database.js';
import { loadDriver, type Connection, type Driver } from './driver.js';
import { inspect } from './inspect.js';
import { RemoteSession } from './remote-session.js';
import { migrate } from './schema.js';
import { Session, type Setup } from './session.js';
import { WRITE_SQL } from './steps.js';

/** How long to wait for another program, such as `parlour delete`, that is writing to the file. */
const PATIENCE_MS = { server: 5000, visitor: 30_000, reader: 30_000 };
const LOCK_PATIENCE_MS = 500;

/**
 * A `server` creates the file if need be and must be alone on it. A `visitor` works beside one.
 * Only SQLite may open the files: it knows not to close one that this process has locks on.
 */
export async function openSqlite(path: string, role: Role): Promise<SqliteDatabase> {
  const Driver = await loadDriver().catch(() => {
    throw new PlainError(
      'SQLite is not available: use Node 22.13 or later, or run "npm install better-sqlite3@12".',
    );
  });
  const setup = { path, patienceMs: PATIENCE_MS[role], sql: WRITE_SQL };
  let lockFile: Connection | undefined;
  let here: Session | undefined;
  try {
    if (path !== IN_MEMORY) {
      if (role === 'server' && !existsSync(path)) create(Driver, path);
      await inspect(path, role);
      const lockPath = findLockFile(path);
      if (role === 'server') await lock((lockFile = new Driver(lockPath)), path);
    }
    here = await Session.open(Driver, setup);
    const schema = await here.use((connection) => prepare(connection, path, role));
    // Memory makes nobody wait, and a visitor has nobody else to serve.
    return new SqliteDatabase(schema, here, lockFile && (await startServing(lockFile, setup)));
  } catch (error) {
    here?.close();
    lockFile?.close();
    if (error instanceof PlainError) throw error;
    throw new PlainError(`The database ${path} cannot be opened: ${describeFailure(error)}.`);
  }
}

function prepare(connection: Connection, path: string, role: Role): number {
  // Before the switch to WAL, so that a new file's own header says whose it is.
  const schema = migrate(connection, path, role);
  connection.exec(role === 'reader' ? 'PRAGMA query_only = ON' : 'PRAGMA journal_mode = WAL');
  return schema;
}

async function startServing(lock: Connection, setup: Setup): Promise<Serving> {
  // A thread may have to open the file again, after the working directory has changed.
  const fixed = { ...setup, path: realpathSync(setup.path) };
  const [reads, writes] = [new RemoteSession(fixed), new RemoteSession(fixed)];
  try {
    await Promise.all([reads.query('SELECT 1', []), writes.query('SELECT 1', [])]);
  } catch (error) {
    await Promise.all([reads.close(), writes.close()]);
    throw error;
  }
  return { lock, reads, writes };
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
    lockFile.exec('PRAGMA busy_timeout = 0');
    const take = (): unknown => lockFile.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    await whenFree(take, LOCK_PATIENCE_MS);
  } catch (error) {
    if (!isBusy(error)) throw error;
    throw new PlainError(`Another Parlour server is already using ${path}.`);
  }
}
