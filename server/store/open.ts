import type { Database, Role } from './database.js';
import { isPostgres, readLocation } from './location.js';
import { openSqlite } from './sqlite/open.js';

export const DEFAULT_DATABASE = 'data/parlour.db';

export async function openDatabase(typed: string, role: Role): Promise<Database> {
  const location = readLocation(typed);
  if (!isPostgres(location)) return openSqlite(location, role);
  const { openPostgres } = await import('./postgres/open.js');
  return openPostgres(location, role);
}
