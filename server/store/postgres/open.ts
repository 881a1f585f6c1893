import { describeFailure, describeService, PlainError } from '../../app/failures.js';
import { PostgresDatabase } from './database.js';
import { closePools, createPools } from './pool.js';
import { migrate } from './schema.js';

export async function openPostgres(url: string): Promise<PostgresDatabase> {
  const pools = createPools(url);
  try {
    return new PostgresDatabase(pools, await migrate(pools));
  } catch (error) {
    await closePools(pools);
    if (error instanceof PlainError) throw error;
    const name = describeService('PostgreSQL', url);
    throw new PlainError(`${name} cannot be used: ${describeFailure(error)}.`);
  }
}
