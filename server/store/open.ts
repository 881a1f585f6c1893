import { PlainError } from '../failures.js';
import type { Database } from './database.js';
import { openSqlite } from './sqlite/open.js';

export const DEFAULT_DATABASE = 'data/parlour.db';

export const isPostgres = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

export async function openDatabase(
  location: string,
  role: 'server' | 'visitor',
): Promise<Database> {
  if (isPostgres(location)) {
    const { openPostgres } = await import('./postgres/open.js');
    return openPostgres(location);
  }
  // Any other URL would become a file, with its password in the name and in every message.
  if (location.includes('://')) {
    throw new PlainError('The database must be a SQLite file, or a postgres:// URL.');
  }
  return openSqlite(location, role);
}
