import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Store } from '../../../server/store/store.js';
import { startApp } from '../../support/app.js';
import { http, stockClient } from '../../support/client.js';
import { heavy, heavyRoom, MB } from '../../support/heavy.js';
import { noPostgres, startPostgres } from '../../support/postgres.js';

const PAGE_BYTES = 4 * 1024 * 1024 + 1000;
const LARGEST_STATE_BYTES = 1.5 * MB;
const games = [
  heavy,
  { ...heavy, id: 'shrunk', view: ({ text }) => text.length },
  { ...heavy, id: 'swollen', view: ({ text }) => text.repeat(MB) },
];
const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));
const repeated = (count, action) => Array(count).fill(action);

async function checkHistory(url, game, actions) {
  const id = await heavyRoom(url, actions, game);
  const reads = vi.spyOn(Store.prototype, 'entries');
  onTestFinished(() => reads.mockRestore());
  const seqs = [];
  for (let page; page?.length !== 0;) {
    reads.mockClear();
    page = (await http(`${url}/api/rooms/${id}/updates?after=${seqs.at(-1) ?? -1}`)).body.updates;
    seqs.push(...page.map(({ seq }) => seq));
    const read = new Set(reads.mock.settledResults.flatMap(({ value }) => value));
    // Before any answer, a room reads its last entry again.
    expect(bytesOf([...read])).toBeLessThan(PAGE_BYTES + LARGEST_STATE_BYTES);
    if (page.length > 1) expect(bytesOf(page)).toBeLessThan(PAGE_BYTES);
  }
  expect(seqs).toEqual([0, ...actions.map((_, index) => index + 1)]);
}

describe('a page of history is at most 4 MiB, and little more is read to make it', () => {
  const mixed = [...repeated(20, { length: 1 }), ...repeated(4, { length: MB / 2, of: '界' })];

  test.for([
    ['large states', 'heavy', repeated(6, { length: MB })],
    ['small states, then some that are large in bytes alone', 'heavy', mixed],
    ['a view that makes large states small', 'shrunk', repeated(6, { length: MB })],
    ['a view that makes small states large', 'swollen', repeated(6, { length: 1 })],
    ['one update that is larger by itself', 'swollen', [{ length: 5 }, { length: 1 }]],
  ])('%s', async ([, game, actions]) => {
    await checkHistory((await startApp({ games })).url, game, actions);
  });

  test.skipIf(noPostgres)('on PostgreSQL', { tags: 'slow' }, async () => {
    const postgres = await startPostgres();
    onTestFinished(postgres.close);
    const { url } = await startApp({ games, database: await postgres.createDatabase() });
    await checkHistory(url, 'heavy', mixed);
  });
});

test(
  'lists of large rooms end at 4 MiB, and the cursor leads to the rest',
  { tags: 'slow' },
  async () => {
    const { url } = await startApp({ games });
    const client = await stockClient(url);
    const ids = [];
    for (const length of [...repeated(25, 0), ...repeated(6, MB)]) {
      ids.unshift((await client.create({ game: 'heavy', options: { length } })).id);
      await client.sit(ids[0]);
    }
    const idsOf = (rooms) => rooms.map(({ id }) => id);
    const list = async (query) => (await http(`${url}/api/rooms?${query}`)).body;

    const first = await list('');
    expect(idsOf(first.rooms)).toEqual(ids.slice(0, 4));
    const rest = await list(`cursor=${first.cursor}&limit=27`);
    expect([idsOf(rest.rooms), rest.cursor]).toEqual([ids.slice(4), null]);
    expect(idsOf((await list('live=true')).rooms)).toEqual(ids.slice(0, 4));
    const { rooms } = await client.must('room:mine', {});
    expect(idsOf(rooms.map(({ room }) => room))).toEqual(ids.slice(0, 4));
  },
);
