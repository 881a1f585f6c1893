import type { Database } from './database.js';
import { openSqlite } from './sqlite/open.js';

export const DEFAULT_DATABASE = 'data/parlour.db';

export function openDatabase(location: string, role: 'server' | 'visitor'): Promise<Database> {
  return openSqlite(location, role);
}
