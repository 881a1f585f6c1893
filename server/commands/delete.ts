import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { describeFailure, PlainError } from '../app/failures.js';
import { createLog } from '../app/log.js';
import { openDatabase } from '../store/open.js';
import { SLICE_REST_MS } from '../store/purge.js';
import { SqliteDatabase } from '../store/sqlite/database.js';
import { scrub } from '../store/sqlite/maintenance.js';
import { Store } from '../store/store.js';
import { databaseFlag } from './flags.js';
import { roomIdArgument } from './room-id.js';

export const deleteCommand = new Command('delete')
  .description('delete a room, its moves and its names for good; safe while serving')
  .addArgument(roomIdArgument())
  .addOption(databaseFlag())
  .action(deleteRoom);

async function deleteRoom(id: string, flags: { database: string }): Promise<void> {
  const database = await openDatabase(flags.database, 'visitor');
  const store = new Store(database, createLog('error'));
  try {
    const next = await store.rematchOf(id);
    const removed = await store.remove(id);
    // Also when there is no such room, so that a second run finishes one that was cut short.
    while (await store.purge()) await sleep(SLICE_REST_MS);
    if (database instanceof SqliteDatabase) await erase(database);
    if (!removed) throw new PlainError(`There is no room ${JSON.stringify(id)}.`);
    console.log(`Deleted room ${id}.`);
    if (next) console.log(`Its rematch is a room of its own, with the same names: ${next}`);
  } finally {
    await store.close();
  }
}

async function erase(database: SqliteDatabase): Promise<void> {
  try {
    await scrub(database);
  } catch (error) {
    throw new PlainError(
      `The room is gone, but its bytes may be left in the file (${describeFailure(error)}): run this again.`,
    );
  }
}
