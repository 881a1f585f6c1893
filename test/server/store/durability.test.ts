import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../../server/store/open.js';
import { temporaryDatabase } from '../../support/server.js';

// A killed process leaves its writes with the kernel, so no kill can show a missing sync.
test('SQLite is told to sync every commit to the disk', async () => {
  const database = await openDatabase(temporaryDatabase(), 'server');
  onTestFinished(() => database.close());
  const FULL = 2;
  expect(await database.query('PRAGMA synchronous', [])).toEqual([{ synchronous: FULL }]);
  expect(await database.query('PRAGMA fullfsync', [])).toEqual([{ fullfsync: 1 }]);
});
