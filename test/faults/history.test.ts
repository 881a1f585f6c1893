import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../server/store/open.js';
import { Store } from '../../server/store/store.js';
import { startApp } from '../support/app.js';
import { refusal, stockClient } from '../support/client.js';
import { plain } from './caravan.js';

test('history lays no patches on an entry that the log lost while it was being read', async () => {
  const { url, database: file } = await startApp({ games: [plain] });
  const ann = await stockClient(url);
  const options = { runners: 1, legMs: 3_600_000, crates: 100 };
  const { id: roomId } = await ann.create({ game: plain.id, options });
  await ann.sit(roomId);
  await ann.must('room:leave', { roomId });
  const cheer = () => ann.act(roomId, { type: 'cheer', tag: 'hurrah' });
  const pass = () => ann.act(roomId, { type: 'pass', tag: 'go' });
  for (const step of [cheer, cheer]) await step();

  const database = await openDatabase(file, 'visitor');
  onTestFinished(() => database.close());
  const { load } = Store.prototype;
  const loads = vi.spyOn(Store.prototype, 'load');
  onTestFinished(() => loads.mockRestore());
  // The page's first entry is read, and then the log loses it and goes on differently.
  loads.mockImplementationOnce(async function (...query) {
    const first = await load.apply(this, query);
    await database.query('DELETE FROM entries WHERE seq >= 2 RETURNING 1', []);
    for (const step of [pass, cheer]) await step();
    return first;
  });

  const read = () => ann.ask('room:history', { roomId, after: 2 });
  expect(await read()).toMatchObject(refusal('UNAVAILABLE'));
  expect((await read()).updates).toMatchObject([{ seq: 3, state: { cheers: 1, legsLeft: 7 } }]);
});
