import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../../server/store/open.js';
import { Store } from '../../../server/store/store.js';

const games = ['kalah'];
const listing = { games, limit: 50 };

test.for([
  ['load', ['id'], 'sqlite_autoindex_rooms_1 (id=?)'],
  ['entries', ['id', 0, 10], 'entries_in_order (room=? AND seq>?)'],
  ['findAction', ['id', 0, '"a"'], 'entries_once (room=? AND actor=? AND action_id=?)'],
  ['heads', [['id']], 'sqlite_autoindex_rooms_1 (id=?)'],
  ['load', ['id', 5], 'entries_metadata (room=? AND seq<?)'],
  ['withKeyOf', [{ seekKey: 'key', key: null }], 'rooms_seeking'],
  ['withKeyOf', [{ seekKey: null, key: 'key' }], 'rooms_keyed'],
  ['latestTime', [], 'rooms_idle (changed_at=?)'],
  ['overdue', [0, games], 'rooms_due'],
  ['list', [listing], 'rooms_listed'],
  ['list', [{ ...listing, game: 'kalah', cursor: 9 }], 'rooms_listed_by_game (game=? AND rowid<?)'],
  ['list', [{ ...listing, status: 'waiting' }], 'rooms_listed_by_status'],
  ['list', [{ ...listing, game: 'kalah', status: 'waiting' }], 'rooms_listed_by_both'],
  ['active', [0, ['kalah', 'mario'], 50], 'rooms_live (changed_at>?)'],
  ['active', [0, games, 50], 'rooms_live_by_game (game=? AND changed_at>?)'],
  [
    'list',
    [
      {
        ...listing,
        game: 'kalah',
        collection: 'boards',
        unlisted: true,
        order: 'oldest',
        cursor: 9,
      },
    ],
    'rooms_collected (collection=? AND rowid>?)',
  ],
  ['ownedBy', ['owner', 50, 9], 'owners_rooms (owner=? AND room<?)'],
  ['expire', ['waiting', 0, 20], 'rooms_waiting'],
  ['expire', ['any', 0, 20], 'rooms_idle'],
  ['countReports', [], 'rooms_unreported'],
  ['claimReports', [0, games, 32], 'rooms_unreported'],
  ['postponeReports', [['id'], 0], 'sqlite_autoindex_rooms_1 (id=?)'],
  ['purge', [], 'rooms_deleted'],
])('%s(%j) goes by the index %s, with no sort', async ([method, parameters, index]) => {
  const database = await openDatabase(':memory:', 'server');
  onTestFinished(() => database.close());
  let plan = '';
  const query = async (sql, values) => {
    const steps = await database.query(`EXPLAIN QUERY PLAN ${sql}`, values);
    plan += steps.map(({ detail }) => `${detail}\n`).join('');
    return [];
  };
  await new Store({ inList: database.inList, query }, console)[method](...parameters);
  expect(plan).toContain(index);
  // `trail`, `idle` and `owed` are no tables, but one room's patches and batches that were found.
  expect(plan).not.toMatch(/TEMP B-TREE|^SCAN (?!(idle|owed|trail)$)\w+$/m);
});
