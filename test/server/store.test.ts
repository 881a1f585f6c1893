import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../server/store/open.js';
import { Store } from '../../server/store/store.js';
import { noPostgres, sql, startPostgres } from '../support/postgres.js';
import { temporaryDatabase } from '../support/server.js';
import { countRows } from './store/count-rows.js';

const GAMES = ['kalah', 'mario'];

const entry = (seq, fields) => ({
  seq,
  at: 1_800_000_000_000 + seq,
  tag: 100 + seq,
  kind: 'act',
  gameSeq: null,
  actor: null,
  actionId: null,
  action: null,
  events: '[]',
  status: 'playing',
  state: '{}',
  version: 1,
  wholeSeq: null,
  metadata: null,
  logBytes: 0,
  ...fields,
});

const summary = (fields) => ({
  status: 'playing',
  dueAt: null,
  changedAt: 0,
  reportAt: null,
  code: null,
  ...fields,
});

function room(header = {}, { metadata = '{"seats":[]}', ...summed } = {}) {
  const fixed = { options: '{}', listed: true, open: false, collection: null, creator: null };
  const keys = { seekKey: null, key: null, data: null };
  return {
    header: {
      id: randomUUID(),
      game: 'kalah',
      createdAt: 1_800_000_000_000,
      ...fixed,
      ...keys,
      ...header,
    },
    summary: summary(summed),
    head: entry(0, { status: summary(summed).status, metadata }),
  };
}

const append = (roomId, seq, fields, summed) => ({
  append: { roomId, baseTag: entry(seq - 1).tag, entry: entry(seq, fields) },
  summary: summed ? summary(summed) : null,
});
const seeker = (seekKey) => room({ seekKey }, { status: 'waiting' });
const seated = (...owners) => ({
  metadata: JSON.stringify({ seats: owners.map((owner) => owner && { name: owner, owner }) }),
});
const idsOf = (rooms) => rooms.map(({ header }) => header.id);

async function create(store, ...rooms) {
  expect(await store.write(rooms.map((create) => ({ create })))).toEqual(rooms.map(() => true));
  return idsOf(rooms);
}

const fill = (store, id, length, fields) =>
  store.write(Array.from({ length }, (_, n) => append(id, n + 1, fields)));

async function openStore(location) {
  const store = new Store(await openDatabase(location, 'server'), pino({ level: 'error' }));
  onTestFinished(() => store.close());
  return store;
}

function contract(newLocation) {
  const newStore = async () => openStore(await newLocation());
  const newCountingStore = async () => {
    const database = await openDatabase(await newLocation(), 'server');
    onTestFinished(() => database.close());
    return { store: new Store(database, pino()), countRows: () => countRows(database) };
  };

  test('gives back exactly what was stored, after reopening too', async () => {
    const location = await newLocation();
    const first = new Store(await openDatabase(location, 'server'), pino());
    const odd = JSON.stringify({ z: '\0', a: '\ud800 ボー 🎲', '\\': "'; $1 ?" });
    const made = room(
      { options: odd, key: odd, data: odd, open: true, listed: false },
      seated('ann', null),
    );
    const [id] = await create(first, made);
    const fields = { state: odd, events: odd, actor: -1, actionId: odd, action: odd };
    const change = append(id, 1, fields, { dueAt: 2 ** 53 - 1 });
    await first.write([change]);
    await first.close();

    const store = await openStore(location);
    const head = change.append.entry;
    expect(await store.load(id)).toEqual({
      serial: 1,
      earlier: [],
      header: made.header,
      summary: change.summary,
      head: { ...head, metadata: made.head.metadata },
    });
    expect(await store.latestTime()).toBe(head.at);
    expect(await store.entries(id, 0, 10)).toEqual([made.head, head]);
    expect(await store.entries(id, 1, 10)).toEqual([head]);
    expect(await store.entries(id, 0, 1)).toEqual([made.head]);
    expect(await store.entries(id, 2 ** 53, 1)).toEqual([]);
    expect(await store.findAction(id, -1, odd)).toBe(1);
    expect(await store.load(randomUUID())).toBeUndefined();
    await store.probe();
  });

  test('a lost race stores no part of its change, and fails no other room', async () => {
    const store = await newStore();
    const [lost, won] = await create(store, room({}, seated('ann')), room());
    await store.write([append(lost, 1, { state: '"first"' })]);
    const before = await store.load(lost);
    const [unborn, born, gone] = [room({}, seated('bo')), room({}, seated('cy')), randomUUID()];
    const rematch = (id, create, more) => ({
      ...append(id, 1, { status: 'finished', ...more }, { status: 'finished' }),
      create,
    });
    expect(
      await store.write([rematch(lost, unborn, seated('bo')), append(gone, 1), rematch(won, born)]),
    ).toEqual([false, false, true]);

    expect(await store.load(lost)).toEqual(before);
    expect(await store.load(unborn.header.id)).toBeUndefined();
    expect(await store.ownedBy('bo', 9)).toEqual([]);
    expect(idsOf(await store.ownedBy('ann', 9))).toEqual([lost]);
    expect((await store.load(won)).summary).toMatchObject({ status: 'finished' });
    expect(await store.ownedBy('cy', 9)).toMatchObject([born]);
    expect(await store.heads([lost, gone, born.header.id])).toEqual(
      new Map([
        [lost, { seq: 1, tag: 101 }],
        [born.header.id, { seq: 0, tag: 100 }],
      ]),
    );
  });

  test('an entry goes only on the very entry that it was built on', async () => {
    const store = await newStore();
    const [id] = await create(store, room());
    await store.write([append(id, 1, { tag: 7 })]);
    expect(await store.write([append(id, 2)])).toEqual([false]);
    expect(await store.write([append(id, 9, {}, { status: 'finished' })])).toEqual([false]);
    expect(await store.write([{ append: { ...append(id, 2).append, baseTag: 7 } }])).toEqual([
      true,
    ]);
    expect((await store.entries(id, 0, 99)).map(({ seq }) => seq)).toEqual([0, 1, 2]);
  });

  test('a room at any entry has the metadata that held there', async () => {
    const store = await newStore();
    const [id] = await create(store, room({}, seated('ann')));
    for (const seq of [1, 2, 3])
      await store.write([append(id, seq, seq === 2 ? seated('bo') : {})]);
    const heads = await Promise.all(
      [0, 1, 2, 3].map(async (seq) => (await store.load(id, seq)).head),
    );
    expect(heads).toMatchObject(
      ['ann', 'ann', 'bo', 'bo'].map((owner, seq) => ({ seq, ...seated(owner) })),
    );
    expect(await store.load(id, 4)).toBeUndefined();
  });

  test('one room has a host’s key, whatever its status', async () => {
    const store = await newStore();
    const [first, second] = [room({ key: '"k"' }, { status: 'finished' }), room({ key: '"k"' })];
    expect(await store.write([{ create: first }, { create: second }])).toEqual([true, false]);
    expect((await store.withKeyOf(second.header)).header).toEqual(first.header);
    expect(await store.withKeyOf(room().header)).toBeUndefined();
  });

  test('an action id is stored once for each actor and room', async () => {
    const store = await newStore();
    const [a, b] = await create(store, room(), room());
    const by = (actor) => ({ actor, actionId: '"x"', action: '{}' });
    expect(await store.write([append(a, 1, by(0)), append(b, 1, by(0))])).toEqual([true, true]);
    expect(await store.write([append(a, 2, by(0)), append(b, 2, by(1))])).toEqual([false, true]);
    expect(await store.findAction(b, 1, '"x"')).toBe(2);
    expect(await store.findAction(a, 1, '"x"')).toBeUndefined();
  });

  test('one room at a time seeks under a key', async () => {
    const store = await newStore();
    const [first, second, other] = [seeker('k'), seeker('k'), seeker('j')];
    const stored = await store.write([first, second, other].map((create) => ({ create })));
    expect(stored).toEqual([true, false, true]);
    expect((await store.withKeyOf(second.header)).header).toEqual(first.header);
    await store.write([append(first.header.id, 1, {}, { status: 'playing' })]);
    expect(await store.withKeyOf(second.header)).toBeUndefined();
    await create(store, second);
  });

  test('owners follow the seats', async () => {
    const store = await newStore();
    const [a, b] = await create(store, room({}, seated('ann', 'bo')), room({}, seated('ann')));
    await store.write([append(a, 1, seated('ann', null, 'cy'))]);
    expect(idsOf(await store.ownedBy('ann', 9))).toEqual([b, a]);
    expect(idsOf(await store.ownedBy('ann', 1))).toEqual([b]);
    expect(idsOf(await store.ownedBy('cy', 9))).toEqual([a]);
    expect(await store.ownedBy('bo', 9)).toEqual([]);
  });

  test('searches filter, order and page', async () => {
    const store = await newStore();
    const [a, b, c, board, retired, board2] = await create(
      store,
      room({}, { changedAt: 30, dueAt: 20 }),
      room({ game: 'mario' }, { changedAt: 20, dueAt: 10 }),
      room({}, { changedAt: 40, status: 'finished' }),
      room({ listed: false, collection: 'boards' }, { changedAt: 50, dueAt: 99 }),
      room({ game: 'retired' }, { changedAt: 50, dueAt: 1 }),
      room({ listed: false, collection: 'boards' }),
    );
    const listed = async (query) => idsOf(await store.list({ games: GAMES, limit: 9, ...query }));
    const serialOf = async (id) => (await store.load(id)).serial;
    expect(await listed()).toEqual([c, b, a]);
    expect(await listed({ game: 'kalah' })).toEqual([c, a]);
    expect(await listed({ game: 'kalah', status: 'playing' })).toEqual([a]);
    expect(await listed({ cursor: await serialOf(c), limit: 1 })).toEqual([b]);
    expect(await listed({ game: 'kal\0ah' })).toEqual([]);
    expect(idsOf(await store.active(20, GAMES, 9))).toEqual([a, b]);
    expect(idsOf(await store.active(21, GAMES, 9))).toEqual([a]);
    expect(await store.overdue(50, GAMES)).toEqual([b, a]);
    const boards = { collection: 'boards', unlisted: true, order: 'oldest' };
    expect(await listed({ unlisted: true })).toEqual([board2, board, c, b, a]);
    expect(await listed(boards)).toEqual([board, board2]);
    expect(await listed({ ...boards, cursor: await serialOf(board) })).toEqual([board2]);
    expect(idsOf(await store.all(await serialOf(c), 2))).toEqual([board, retired]);
  });

  test('appends to one room in one write go in order, and fall with the one before', async () => {
    const store = await newStore();
    const [a, b] = await create(store, room(), room());
    await store.write([append(b, 1, { tag: 7 })]);
    const changes = [1, 2, 3].flatMap((seq) => [append(b, seq), append(a, seq)]);
    expect(await store.write(changes)).toEqual([false, true, false, true, false, true]);
    expect(await store.write([append(a, 3), append(a, 4)])).toEqual([false, true]);
  });

  test('no entry goes on a base that has gone since it was written', async () => {
    const location = await newLocation();
    const store = await openStore(location);
    const visitor = new Store(await openDatabase(location, 'visitor'), pino());
    onTestFinished(() => visitor.close());
    for (const deleter of [store, visitor]) {
      const [id] = await create(store, room());
      await store.write([append(id, 1)]);
      await deleter.remove(id);
      expect(await store.write([append(id, 2)])).toEqual([false]);
    }
  });

  test('no entry goes on a base whose write failed', async () => {
    const store = new Store(await openDatabase(await newLocation(), 'server'), { error() {} });
    onTestFinished(() => store.close());
    const [id] = await create(store, room());
    const unfit = append(id, 2, { at: 'soon' });
    await expect(store.write([append(id, 1), unfit])).rejects.toThrow('cannot be used');
    expect(await store.write([append(id, 2)])).toEqual([false]);
  });

  test('deleting takes the log and the seats along', async () => {
    const { store, countRows } = await newCountingStore();
    const idle = (changedAt, status) => room({}, { changedAt, status, ...seated('ann') });
    const rooms = [idle(1, 'playing'), idle(2, 'waiting'), idle(3, 'finished'), idle(9, 'waiting')];
    const [playing, , finished, fresh] = await create(store, ...rooms);
    expect(await store.expire('waiting', 5, 9)).toBe(1);
    expect(idsOf(await store.all(0, 9))).toEqual([playing, finished, fresh]);
    expect(await store.expire('any', 5, 1)).toBe(1);
    expect(idsOf(await store.all(0, 9))).toEqual([finished, fresh]);
    expect([await store.remove(finished), await store.remove(finished)]).toEqual([true, false]);
    expect(await store.expire('any', 5, 9)).toBe(0);
    expect(await store.entries(finished, 0, 9)).toEqual([]);
    expect(await store.write([append(finished, 1)])).toEqual([false]);
    expect(idsOf(await store.ownedBy('ann', 9))).toEqual([fresh]);
    expect([await store.purge(), await store.purge()]).toEqual([true, false]);
    expect(await countRows()).toEqual({ rooms: 1, entries: 1, owners: 1 });
  });

  test.for([
    ['many entries', 1000, '{}', 256],
    ['large entries', 12, JSON.stringify('x'.repeat(500_000)), 6],
  ])(
    'a log of %s goes in slices, and nobody sees it meanwhile',
    async ([, length, state, most]) => {
      const { store, countRows } = await newCountingStore();
      const keys = { key: '"k"', seekKey: 'k', collection: 'boards' };
      const summed = { status: 'waiting', dueAt: 1, changedAt: 9, ...seated('ann') };
      const [short, id, kept] = await create(store, room(), room(keys, summed), room());
      await fill(store, id, length, { state });
      await store.write([append(id, length + 1, { actor: 0, actionId: '"x"' })]);
      await Promise.all([store.remove(short), store.remove(id)]);

      let left = (await countRows()).entries;
      do {
        const { entries } = await countRows();
        expect(left - entries).toBeLessThanOrEqual(most);
        left = entries;
        for (const name of [id, 'deleted 2']) {
          expect(await store.load(name)).toBeUndefined();
          expect(await store.entries(name, 0, 9)).toEqual([]);
          expect(await store.findAction(name, 0, '"x"')).toBeUndefined();
          expect((await store.heads([name])).size).toBe(0);
        }
        expect(await store.write([append(id, length + 2)])).toEqual([false]);
        expect(idsOf(await store.list({ games: GAMES, unlisted: true, limit: 9 }))).toEqual([kept]);
        expect(idsOf(await store.active(0, GAMES, 9))).toEqual([kept]);
        expect(await store.overdue(9, GAMES)).toEqual([]);
        expect(await store.ownedBy('ann', 9)).toEqual([]);
        expect(await store.latestTime()).toBe(entry(0).at);
      } while (await store.purge());
      expect(await countRows()).toEqual({ rooms: 1, entries: 1, owners: 0 });
    },
  );

  test('a deleted room’s id and keys are free before its rows have gone', async () => {
    const store = await newStore();
    const made = room({ key: '"k"', seekKey: 'k' }, { status: 'waiting' });
    const [id] = await create(store, made);
    await store.remove(id);
    await create(store, made);
    await store.purge();
    expect(await store.entries(id, 0, 9)).toEqual([made.head]);
  });
}

describe('SQLite', () => contract(temporaryDatabase));

describe.skipIf(noPostgres)('PostgreSQL', { tags: 'slow' }, () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres?.close());

  contract(() => postgres.createDatabase());

  test('servers that start together migrate once, and race without a deadlock', async () => {
    const url = await postgres.createDatabase();
    const stores = await Promise.all([1, 2, 3, 4].map(() => openStore(url)));
    expect(await sql(url, 'SELECT version FROM parlour, health')).toEqual([{ version: 2 }]);

    const ids = await create(stores[0], ...Array.from({ length: 40 }, () => room()));
    for (let seq = 1; seq <= 10; seq++) {
      const results = await Promise.all(
        stores.map(async (store, server) => {
          const changes = ids.flatMap((id, n) => [
            append(id, seq, { state: String(server) }, { dueAt: server }),
            { create: seeker(`${seq} ${n}`) },
          ]);
          return server % 2
            ? store.write(changes)
            : (await store.write(changes.reverse())).reverse();
        }),
      );
      const winners = results[0].map((_, n) => results.filter((stored) => stored[n]).length);
      expect(winners).toEqual(winners.map(() => 1));
      const { head, summary } = await stores[0].load(ids[0]);
      const winner = results.findIndex(([stored]) => stored);
      expect([head.state, summary.dueAt]).toEqual([String(winner), winner]);
    }
  });

  test('servers that expire and purge together delete each room once', async () => {
    const url = await postgres.createDatabase();
    const stores = await Promise.all([1, 2, 3, 4].map(() => openStore(url)));
    const ids = await create(stores[0], ...Array.from({ length: 60 }, () => room()));
    for (const [n, id] of ids.entries()) await fill(stores[0], id, n % 10 ? 5 : 600);
    let expired = 0;
    await Promise.all(
      stores.map(async (store) => {
        for (let count = 1; count > 0;) {
          count = await store.expire('any', 1, 7);
          expired += count;
          while (await store.purge());
        }
      }),
    );
    expect(expired).toBe(60);
    expect(await sql(url, 'SELECT FROM rooms UNION ALL SELECT FROM entries')).toEqual([]);
  });

  test('commits are durable even where the database’s default is not', async () => {
    const url = await postgres.createDatabase();
    await sql(url, `ALTER DATABASE ${url.split('/').at(-1)} SET synchronous_commit = off`);
    const database = await openDatabase(url, 'server');
    onTestFinished(() => database.close());
    const shown = await database.query('SHOW synchronous_commit', []);
    expect(shown).toEqual([{ synchronous_commit: 'on' }]);
  });

  test('refuses a newer schema, another program’s tables and another encoding', async () => {
    const [newer, taken] = [await postgres.createDatabase(), await postgres.createDatabase()];
    await openStore(newer);
    await sql(newer, 'UPDATE parlour SET version = version + 1');
    await expect(openStore(newer)).rejects.toThrow('from a newer version of Parlour');

    await sql(taken, 'CREATE TABLE owners (name text)');
    await expect(openStore(taken)).rejects.toThrow('another program’s tables');
    const tables = await sql(taken, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
    expect(tables).toEqual([{ tablename: 'owners' }]);

    const latin = await postgres.createDatabase('ENCODING LATIN1 TEMPLATE template0');
    await expect(openStore(latin)).rejects.toThrow('encoding UTF8');
  });
});
