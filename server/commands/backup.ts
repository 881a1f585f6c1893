import { Command } from 'commander';
import { describeFailure, PlainError } from '../failures.js';
import { isPostgres } from '../store/open.js';
import { writeCopy } from '../store/sqlite/maintenance.js';
import { openSqlite } from '../store/sqlite/open.js';
import { databaseFlag } from './flags.js';

export const backupCommand = new Command('backup')
  .description('copy the SQLite database to a new file; safe while serving')
  .argument('<file>', 'where to write the copy')
  .addOption(databaseFlag())
  .action(backUp);

async function backUp(file: string, { database }: { database: string }): Promise<void> {
  if (isPostgres(database)) throw new PlainError('To back up PostgreSQL, use pg_dump.');
  const source = await openSqlite(database, 'visitor');
  try {
    writeCopy(source.connection, file);
  } catch (error) {
    throw new PlainError(`No backup was written to ${file}: ${describeFailure(error)}.`);
  } finally {
    await source.close();
  }
  console.log(`Backed up ${database} to ${file}.`);
}
