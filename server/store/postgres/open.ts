import { describeFailure, describeService, PlainError } from '../../app/failures.js';
import type { Role } from '../database.js';
import { PostgresDatabase } from './database.js';
import { migrate } from './migrate.js';
import { createMigrationPool, createPools } from './pool.js';

export async function openPostgres(url: string, role: Role): Promise<PostgresDatabase> {
  const pool = createMigrationPool(url);
  try {
    const { version, identity } = await migrate(pool, role);
    return new PostgresDatabase(createPools(url), version, identity);
  } catch (error) {
    if (error instanceof PlainError) throw error;
    const name = describeService('PostgreSQL', url);
    throw new PlainError(`${name} cannot be used: ${describeFailure(error)}.`);
  } finally {
    await pool.end();
  }
}
