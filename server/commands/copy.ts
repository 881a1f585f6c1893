import { Command } from 'commander';
import { describeFailure, PlainError } from '../app/failures.js';
import { createLog } from '../app/log.js';
import { copyRooms, type Tally } from '../store/copy.js';
import { isPostgres, readLocation } from '../store/location.js';
import { openDatabase } from '../store/open.js';
import { Store } from '../store/store.js';

export const copyCommand = new Command('copy')
  .description('copy every room from a SQLite file to PostgreSQL; safe to run again')
  .requiredOption('--from <file>', 'the SQLite file, with its server stopped')
  .requiredOption('--to <url>', 'a postgres:// URL')
  .action(copy);

async function copy(flags: { from: string; to: string }): Promise<void> {
  const [from, to] = [readLocation(flags.from), readLocation(flags.to)];
  if (isPostgres(from) || !isPostgres(to)) {
    throw new PlainError('Give --from a SQLite file, and --to a postgres:// URL.');
  }
  // A visitor creates no file. The server's lock then keeps moves from being left behind.
  await (await openDatabase(from, 'visitor')).close();
  const source = new Store(await openDatabase(from, 'server'), createLog('error'));
  const { copied, present, diverged } = await copyTo(source, to).finally(() => source.close());

  console.log(`Rooms copied: ${copied}. Already there: ${present}.`);
  if (diverged.length > 0) {
    throw new PlainError(
      `These rooms were played on in both databases, and stay as PostgreSQL has them: ${diverged.join(', ')}.`,
    );
  }
}

async function copyTo(source: Store, url: string): Promise<Tally> {
  const { openPostgres } = await import('../store/postgres/open.js');
  const database = await openPostgres(url, 'server');
  const store = new Store(database, createLog('error'));
  try {
    const transaction = database.transaction.bind(database);
    return await copyRooms(source, { store, transaction }, showProgress);
  } catch (error) {
    throw new PlainError(`The copy stopped (${describeFailure(error)}): run it again to go on.`);
  } finally {
    await store.close();
  }
}

function showProgress({ copied }: Tally): void {
  if (process.stdout.isTTY) process.stdout.write(`Rooms copied: ${copied}\r`);
}
