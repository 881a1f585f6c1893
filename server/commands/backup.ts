import { Command } from 'commander';
import { describeFailure, PlainError } from '../app/failures.js';
import { describeNonPath, isPostgres, readLocation } from '../store/location.js';
import { writeCopy } from '../store/sqlite/maintenance.js';
import { openSqlite } from '../store/sqlite/open.js';
import { databaseFlag } from './flags.js';

export const backupCommand = new Command('backup')
  .description('copy the SQLite database to a new file; safe while serving')
  .argument('<file>', 'where to write the copy')
  .addOption(databaseFlag())
  .action(backUp);

async function backUp(typedFile: string, flags: { database: string }): Promise<void> {
  const [database, file] = [readLocation(flags.database), typedFile.trim()];
  if (isPostgres(database)) throw new PlainError('To back up PostgreSQL, use pg_dump.');
  const mistake = describeNonPath(file);
  if (mistake) throw new PlainError(`A backup is written to a file, not to ${mistake}.`);
  const source = await openSqlite(database, 'visitor');
  try {
    await writeCopy(source, file);
  } catch (error) {
    throw new PlainError(`No backup was written to ${file}: ${describeFailure(error)}.`);
  } finally {
    await source.close();
  }
  console.log(`Backed up ${database} to ${file}.`);
}
