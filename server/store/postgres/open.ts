import { describeFailure, describeService, PlainError } from '../../failures.js';
import { PostgresDatabase } from './database.js';
import { createPool } from './pool.js';
import { migrate } from './schema.js';

const READERS = 8;
const REQUEST_MS = 3000;
const CHORE_MS = 120_000;

export async function openPostgres(url: string): Promise<PostgresDatabase> {
  const pools = {
    reads: createPool(url, READERS, REQUEST_MS),
    writes: createPool(url, 1, REQUEST_MS),
    chores: createPool(url, 1, CHORE_MS),
  };
  try {
    return new PostgresDatabase(pools, await migrate(pools.chores));
  } catch (error) {
    await pools.chores.end();
    if (error instanceof PlainError) throw error;
    const name = describeService('PostgreSQL', url);
    throw new PlainError(`${name} cannot be used: ${describeFailure(error)}.`);
  }
}
