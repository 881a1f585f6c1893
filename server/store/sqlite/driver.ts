import type { Parameter } from '../database.js';

export interface Statement {
  run(...parameters: Parameter[]): { changes: number | bigint; lastInsertRowid: number | bigint };
  all(...parameters: Parameter[]): unknown[];
}

/** What `node:sqlite` and better-sqlite3 have in common. */
export interface Connection {
  exec(sql: string): unknown;
  prepare(sql: string): Statement;
  close(): unknown;
}

export type Driver = new (path: string) => Connection;

export async function loadDriver(): Promise<Driver> {
  const builtIn = withoutWarnings(() => process.getBuiltinModule('node:sqlite'));
  if (isNodeSqlite(builtIn)) return builtIn.DatabaseSync;
  const { default: BetterSqlite } = await import('better-sqlite3');
  // The native part loads with the first connection.
  new BetterSqlite(':memory:').close();
  return BetterSqlite;
}

export function transaction<Result>(
  connection: Pick<Connection, 'exec'>,
  work: () => Result,
): Result {
  connection.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    connection.exec('COMMIT');
    return result;
  } catch (error) {
    try {
      connection.exec('ROLLBACK');
    } catch {
      // After some errors, such as a full disk, SQLite has rolled back by itself.
    }
    throw error;
  }
}

function isNodeSqlite(module: object | undefined): module is { DatabaseSync: Driver } {
  return module !== undefined && 'DatabaseSync' in module;
}

/** Some Node versions call the module experimental, which a host can do nothing about. */
function withoutWarnings<Result>(load: () => Result): Result {
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = () => undefined;
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}
