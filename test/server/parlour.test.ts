import { describe, expect, onTestFinished, test } from 'vitest';
import { createServer } from '../../server/index.js';
import { RATES } from '../../server/limits/limits.js';
import { kalah, orchard, z } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { http, refusal, seatedKalah, sowing, stockClient } from '../support/client.js';
import { sealedBids } from '../support/sealed-bids.js';
import { temporaryDatabase } from '../support/server.js';
import { times } from '../support/times.js';

const games = [kalah, orchard, sealedBids];
const refused = (code, text = '') => ({ code, message: expect.stringContaining(text) });

describe('app.parlour', () => {
  test('sees the whole state and its own data, now and before, which no client does', async () => {
    const { app, url } = await startApp({ games });
    const data = { table: 'secret \0 7' };
    const { id, createdAt } = await app.parlour.create({ game: 'sealed-bids', data });
    const [ann, bo] = [await stockClient(url), await stockClient(url)];
    await ann.sit(id, 'Ann');
    const joined = await bo.sit(id, 'Bo');
    expect(await app.parlour.act(id, { seat: 1, action: { bid: 'two' } })).toBe(3);

    expect(await app.parlour.read(id)).toMatchObject({
      data,
      createdAt,
      state: { bids: [null, 'two'] },
    });
    expect(await app.parlour.read(id, { seq: 1 })).toMatchObject({
      seq: 1,
      status: 'waiting',
      seats: [{ name: 'Ann' }, null],
      data,
    });
    await expect(app.parlour.read(id, { seq: 4 })).rejects.toMatchObject(refused('NOT_FOUND'));
    await expect.poll(() => bo.updates.at(-1)?.state.bid).toBe('two');
    const paths = ['', `/${id}`, `/${id}/updates`];
    const answers = await Promise.all(paths.map((path) => http(`${url}/api/rooms${path}`)));
    const told = [joined, ann.updates, answers, await ann.ask('room:mine', {})];
    expect(JSON.stringify(told)).not.toMatch(/secret|"two"/);
  });

  test('gives one room for one key, also at once and after a restart', async () => {
    const { app, database } = await startApp();
    const create = (parlour, key) => parlour.create({ game: 'kalah', key });
    const rooms = await times(8, (n) => create(app.parlour, n % 2 ? 'final' : 'semi\0final'));
    expect(new Set(rooms.map(({ id }) => id)).size).toBe(2);
    await app.parlour.close(rooms[1].id);
    await app.close();
    const { parlour } = (await startApp({ database })).app;
    expect(await create(parlour, 'final')).toMatchObject({ id: rooms[1].id, status: 'finished' });
  });

  test('acts once for an id, and refuses as a socket would', async () => {
    const { app, url } = await startApp();
    const { id } = await seatedKalah(url);
    const act = (request) => app.parlour.act(id, request);
    expect(await times(2, () => act({ seat: 0, action: sowing(1), id: 'a' }))).toEqual([3, 3]);
    for (const [request, error] of [
      [{ seat: 0, action: sowing(2) }, refused('NOT_YOUR_TURN')],
      [{ action: sowing(2) }, refused('NOT_SEATED', 'Say which seat')],
      [{ seat: 2, action: sowing(2) }, refused('NOT_SEATED', 'no seat 2')],
      [{ seat: 1, action: { type: 'dig' } }, refused('BAD_REQUEST', 'action')],
      [{ saet: 1, action: sowing(2) }, refused('BAD_REQUEST', 'saet')],
    ]) {
      await expect(act(request)).rejects.toMatchObject(error);
    }
  });

  test('has action ids that a player cannot use up', async () => {
    const { app, url } = await startApp();
    const { id, players } = await seatedKalah(url);
    await players[0].act(id, { type: 'offer-draw' }, { id: 'forfeit' });
    await app.parlour.act(id, { seat: 0, action: { type: 'resign' }, id: 'forfeit' });
    expect((await app.parlour.read(id)).result.winners).toEqual([1]);
  });

  test('closes a room whose timer throws', async () => {
    const wake = () => {
      throw new Error('The timer threw.');
    };
    const { parlour } = (await startApp({ games: [{ ...orchard, wakeAt: () => 1, wake }] })).app;
    const { id } = await parlour.create({ game: 'orchard' });
    await parlour.close(id);
    expect(await parlour.read(id)).toMatchObject({ seq: 1, status: 'finished', result: null });
  });

  test('acts in an open room for the side to move, or for the one named', async () => {
    const { parlour } = (await startApp()).app;
    const { id } = await parlour.create({ game: 'kalah', open: true });
    await parlour.act(id, { action: sowing(1) });
    await parlour.act(id, { seat: 0, action: { type: 'resign' } });
    expect((await parlour.read(id)).result).toEqual({ winners: [1], scores: [1, 0] });
  });

  test('fails only the one action if the game can no longer count an open room’s sides', async () => {
    let sides = () => 2;
    const { parlour } = (await startApp({ games: [{ ...kalah, seats: () => sides() }] })).app;
    const { id } = await parlour.create({ game: 'kalah', open: true });
    sides = () => {
      throw new Error('These options are too old.');
    };
    await expect(parlour.act(id, { seat: 0, action: sowing(1) })).rejects.toThrow('too old');
    expect(await parlour.act(id, { action: sowing(1) })).toBe(1);
  });

  test('lists unlisted rooms too, by collection and in either order', async () => {
    const { parlour } = (await startApp()).app;
    const ids = [];
    for (const collection of ['cup', undefined, 'cup', 'cup']) {
      ids.push((await parlour.create({ game: 'kalah', listed: false, collection })).id);
    }
    await parlour.close(ids[3]);
    const list = async (filter) => (await parlour.list(filter)).rooms.map(({ id }) => id);
    expect(await list()).toEqual(ids.toReversed());
    expect(await list({ game: 'mario' })).toEqual([]);
    expect(await list({ status: 'finished' })).toEqual([ids[3]]);
    const filter = { collection: 'cup', order: 'oldest', limit: 2 };
    const { rooms, cursor } = await parlour.list(filter);
    expect(rooms).toMatchObject([0, 2].map((n) => ({ id: ids[n], collection: 'cup' })));
    expect(await parlour.list({ ...filter, cursor })).toMatchObject({
      rooms: [{ id: ids[3] }],
      cursor: null,
    });
    await expect(parlour.list({ cursor: 'x' })).rejects.toMatchObject(
      refused('BAD_REQUEST', 'cursor'),
    );
  });

  test('closes a room for everyone, and a rematch keeps its collection but not its data', async () => {
    const { app, url } = await startApp();
    const request = { game: 'kalah', bots: { 1: 'easy' }, collection: 'cup', key: 'k', data: 1 };
    const { id } = await app.parlour.create(request);
    const ann = await stockClient(url);
    await ann.sit(id);
    await app.parlour.close(id);
    expect(await ann.act(id, sowing(1))).toMatchObject(refusal('GAME_OVER'));
    expect(ann.updates.at(-1)).toMatchObject({ status: 'finished', result: null });
    await ann.must('room:rematch', { roomId: id });
    const next = await app.parlour.read((await app.parlour.read(id)).next);
    expect([next.collection, 'data' in next]).toEqual(['cup', false]);
  });
});

describe('a game’s routes', () => {
  /** Passes any call on to the caller's `parlour`. */
  async function startRelay() {
    const routes = async (app) => {
      app.post('/call/:method', async ({ parlour, params, body }) => ({
        value: await parlour[params.method](...body),
      }));
    };
    const server = await startApp({ games: [kalah, { game: sealedBids, routes }] });
    const call = (method, ...given) => http(`${server.url}/call/${method}`, 'POST', given);
    return { ...server, call };
  }

  test('see only what their caller could', async () => {
    const { app, call } = await startRelay();
    const hidden = await app.parlour.create({
      game: 'sealed-bids',
      listed: false,
      collection: 'c',
      data: 'secret',
    });
    const shown = await app.parlour.create({
      game: 'sealed-bids',
      collection: 'c',
      data: 'secret',
    });
    const answers = [
      await call('read', hidden.id),
      await call('read', hidden.id, { seq: 0 }),
      await call('list', { collection: 'c' }),
      await call('create', { game: 'sealed-bids' }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    expect(answers[2].body.value.rooms).toMatchObject([{ id: shown.id }]);
    expect(JSON.stringify(answers)).not.toMatch(/secret|card-|seed/);
  });

  test('do only what their caller could', async () => {
    const { url, call } = await startRelay();
    const { id } = await seatedKalah(url);
    for (const forbidden of [
      ['close', id],
      ['act', id, { seat: 0, action: sowing(1) }],
      ['create', { game: 'kalah', key: 'k' }],
      ['create', { game: 'kalah', data: 1 }],
    ]) {
      expect(await call(...forbidden)).toMatchObject({
        status: 403,
        body: { error: { code: 'FORBIDDEN' } },
      });
    }
    expect((await call('act', id, { action: sowing(1) })).body.error.code).toBe('NOT_SEATED');
    const open = (await call('create', { game: 'kalah', open: true })).body.value;
    expect((await call('act', open.id, { action: sowing(1) })).body.value).toBe(1);
  });

  test(
    'count against their caller’s limits, which do not bind the host',
    { tags: 'slow' },
    async () => {
      const { app, call } = await startRelay();
      const answers = await times(RATES.newRooms.count + 1, () =>
        call('create', { game: 'kalah' }),
      );
      expect(answers.filter(({ status }) => status === 429)).toHaveLength(1);
      expect(await app.parlour.create({ game: 'kalah' })).toMatchObject({ seq: 0 });
    },
  );

  test('take zod schemas or JSON Schemas, and are in the OpenAPI document', async () => {
    const routes = (app, _options, done) => {
      const json = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] };
      app.get('/json', { schema: { querystring: json } }, ({ query }) => query);
      app.get(
        '/zod',
        { schema: { querystring: z.object({ n: z.coerce.number() }) } },
        ({ query }) => query,
      );
      done();
    };
    const { url } = await startApp({ games: [{ game: sealedBids, routes }] });
    const { paths } = (await http(`${url}/openapi.json`)).body;
    for (const path of ['/json', '/zod']) {
      expect(await http(`${url}${path}?n=3`)).toEqual({ status: 200, body: { n: 3 } });
      expect(await http(`${url}${path}?n=x`)).toMatchObject({
        status: 400,
        body: { error: { code: 'BAD_REQUEST' } },
      });
      expect(paths[path].get.parameters).toMatchObject([{ name: 'n', in: 'query' }]);
    }
  });

  test('that fail to load leave the database free', async () => {
    const database = temporaryDatabase();
    const routes = () => Promise.reject(new Error('No routes today.'));
    const failing = startApp({ database, games: [{ game: sealedBids, routes }] });
    await expect(failing).rejects.toThrow('No routes today.');
    expect((await http(`${(await startApp({ database })).url}/health`)).status).toBe(200);
  });

  test('must be a plugin', async () => {
    const starting = createServer({
      database: temporaryDatabase(),
      games: [{ game: sealedBids, routes: [] }],
    });
    onTestFinished(() =>
      starting.then(
        (app) => app.close(),
        () => undefined,
      ),
    );
    await expect(starting).rejects.toThrow('"routes" must be a Fastify plugin');
  });
});
