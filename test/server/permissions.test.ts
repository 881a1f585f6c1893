import { describe, expect, test, vi } from 'vitest';
import { BUILT_IN_GAMES } from '../../server/games/built-in.js';
import { makeHandlers } from '../../server/socket/handlers.js';
import { ParlourError } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { refusal, sowing } from '../support/client.js';
import { notebook, sdk } from '../support/sdk.js';
import { authenticate, bearer, userClient, usersCalled } from '../support/users.js';
import { party } from './groups/party.js';

/** Its author has not thought of permissions. */
const careless = {
  game: notebook,
  async routes(api) {
    api.get('/api/notebook/tips', async (_request, reply) => void reply.send(['Write it down.']));
    api.get('/api/notebook/stream', (_request, reply) => void reply.hijack().raw.end('data: tip'));
  },
};

/** Ann has a seat in a running game and in a finished one, and hosts a party. Then `allow` gets the last word. */
async function scene() {
  const allow = vi.fn(() => true);
  const { url, app } = await startApp({
    authenticate,
    allow,
    games: [...BUILT_IN_GAMES, careless, party()],
  });
  const [ann, bo] = [await userClient(url, 'ann'), await userClient(url, 'bo')];
  const finished = (await ann.must('room:match', { game: 'kalah' })).room.id;
  await bo.must('room:match', { game: 'kalah' });
  await bo.act(finished, { type: 'resign' });
  const { id: hosted, code } = await ann.create({ game: 'party', code: true, bots: { 3: 'easy' } });
  await bo.sit(hosted);
  const openParty = (await app.parlour.create({ game: 'party', open: true })).id;
  await ann.watch(openParty);
  const ids = {
    finished,
    hosted,
    code,
    openParty,
    running: (await app.parlour.create({ game: 'kalah', players: usersCalled('ann', 'bo') })).id,
    waiting: (await app.parlour.create({ game: 'kalah' })).id,
    board: (await app.parlour.create({ game: 'kalah', open: true, collection: 'boards' })).id,
  };
  return { url, app, allow, ann, ids };
}

/** Every way in, with what it asks. */
const REQUESTS = [
  ['room:create', () => ({ game: 'kalah' }), ['create']],
  ['room:match', () => ({ game: 'kalah' }), ['sit', 'create', 'sit']],
  ['room:join', (ids) => ({ roomId: ids.waiting, as: 'player' }), ['sit']],
  ['room:join', (ids) => ({ roomId: ids.running, as: 'player' }), ['sit']],
  ['room:join', (ids) => ({ roomId: ids.running, as: 'returning' }), ['sit']],
  ['room:join', (ids) => ({ roomId: ids.waiting, as: 'returning' }), ['watch']],
  ['room:join', (ids) => ({ roomId: ids.running, as: 'spectator' }), ['watch']],
  ['room:act', (ids) => ({ roomId: ids.running, id: 'a', action: sowing(0) }), ['sit']],
  ['room:act', (ids) => ({ roomId: ids.board, id: 'a', action: sowing(0) }), ['sit']],
  ['room:rematch', (ids) => ({ roomId: ids.finished }), ['sit', 'create']],
  ['room:history', (ids) => ({ roomId: ids.running }), ['sit']],
  ['room:history', (ids) => ({ roomId: ids.board }), ['watch']],
  ['room:start', (ids) => ({ roomId: ids.hosted }), ['watch']],
  ['room:bot', (ids) => ({ roomId: ids.hosted, seat: 1, level: 'easy' }), ['watch']],
  ['room:remove', (ids) => ({ roomId: ids.hosted, seat: 0 }), ['watch']],
  ['room:signal', (ids) => ({ roomId: ids.openParty, data: { at: '' } }), ['sit']],
  ['room:mine', () => ({}), ['list']],
];
/** These give something up, or tell nothing. */
const FREE_REQUESTS = ['room:leave', 'server:time'];

const position = {
  pits: [
    [1, 1, 1],
    [1, 1, 1],
  ],
  stores: [0, 0],
  turn: 0,
};
const ROUTES = [
  ['GET /api/rooms', ['list']],
  ['GET /api/rooms?live=true', ['list']],
  ['POST /api/rooms', ['create'], { game: 'kalah' }],
  ['GET /api/rooms/{id}', ['watch']],
  ['GET /api/rooms/{id}/updates', ['watch']],
  ['GET /api/boards', ['list']],
  ['POST /api/boards', ['create']],
  ['GET /api/boards/{id}', ['watch']],
  ['PUT /api/boards/{id}/pits/{pit}', ['watch', 'sit', 'watch']],
  ['POST /api/kalah/analysis', ['watch'], { position }],
  ['GET /api/notebook/tips', ['watch']],
  ['GET /api/notebook/stream', ['watch']],
];
const CODE_ROUTE = 'GET /api/codes/{code}';
const FREE_ROUTES = ['GET /health', 'GET /info', 'GET /metrics'];

/** Each thing that a way in asks is enough to close it, and a refusal changes nothing. */
async function walk({ app, allow }, purposes, attempt) {
  const before = await app.parlour.list();
  for (const forbidden of new Set(purposes)) {
    allow.mockImplementation(({ to }) => to !== forbidden);
    expect(await attempt()).toBe('FORBIDDEN');
  }
  expect(await app.parlour.list()).toEqual(before);
  allow.mockClear().mockImplementation(() => true);
  expect(await attempt()).toBe('ok');
  expect(allow.mock.calls.map(([{ user, to }]) => [user.id, to])).toEqual(
    purposes.map((to) => ['id-ann', to]),
  );
}

describe('allow guards', { tags: 'slow' }, () => {
  test.for(REQUESTS)('%s, case %#', async ([name, payload, purposes]) => {
    const found = await scene();
    const attempt = () => found.ann.ask(name, payload(found.ids));
    await walk(found, purposes, async () => (await attempt()).error?.code ?? 'ok');
  });

  test.for(ROUTES)('%s', async ([route, purposes, body]) => {
    const found = await scene();
    const [method, path] = route
      .replace('{id}', found.ids.board)
      .replace('{pit}', 'ONE')
      .split(' ');
    await walk(found, purposes, async () => {
      const answer = await found.app.inject({ method, url: path, headers: bearer('ann'), body });
      return answer.statusCode < 300 ? 'ok' : answer.statusCode === 403 ? 'FORBIDDEN' : answer.body;
    });
  });
});

test('a code leads to its room for whoever may watch or sit there', async () => {
  const { app, allow, ids } = await scene();
  const statuses = [];
  for (const allowed of ['watch', 'sit', 'list']) {
    allow.mockImplementation(({ to, room }) => to === allowed && room.id === ids.hosted);
    statuses.push((await app.inject(`/api/codes/${ids.code}`)).statusCode);
  }
  expect(statuses).toEqual([200, 200, 403]);
});

test('those are all the requests and routes that there are', async () => {
  const { app, allow } = await scene();
  const requests = [...REQUESTS.map(([name]) => name), ...FREE_REQUESTS];
  expect(new Set(Object.keys(makeHandlers({})))).toEqual(new Set(requests));
  const { paths } = (await app.inject('/openapi.json')).json();
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const walked = ROUTES.map(([route]) => route.split('?')[0]);
  expect(new Set(served)).toEqual(new Set([...walked, CODE_ROUTE, ...FREE_ROUTES]));

  allow.mockImplementation(() => false);
  for (const route of FREE_ROUTES) {
    const answer = await app.inject({
      url: route.slice(4),
      headers: { authorization: 'Bearer no' },
    });
    expect(answer.statusCode).toBe(200);
  }
  const head = await app.inject({ method: 'HEAD', url: '/api/notebook/tips' });
  expect(head.statusCode).toBe(403);
});

test('allow is told the user as they were given, and the room with its data and users', async () => {
  const allow = vi.fn(() => true);
  const user = { id: 'id-ann', role: 'teacher' };
  const { url, app } = await startApp({ authenticate: () => user, allow });
  const request = { game: 'kalah', data: { round: 2 }, players: usersCalled('bo') };
  const room = await app.parlour.create(request);
  const ann = await userClient(url, 'ann');
  await ann.watch(room.id);
  await ann.create({ game: 'kalah', options: { pits: 4 } });
  await ann.must('room:mine', {});
  expect(allow.mock.calls.flat()).toEqual([
    { user, to: 'watch', game: 'kalah', options: room.options, room, users: ['id-bo', null] },
    { user, to: 'create', game: 'kalah', options: { ...room.options, pits: 4 } },
    { user, to: 'list', own: true },
  ]);
});

test.for([
  [() => 'yes', 'FORBIDDEN', 'You are not allowed to start this game.'],
  [async () => 1, 'FORBIDDEN', 'You are not allowed to start this game.'],
  [
    () => Promise.reject(new ParlourError('UNAUTHENTICATED', 'Log in.')),
    'UNAUTHENTICATED',
    'Log in.',
  ],
  [() => JSON.parse('secret'), 'UNAVAILABLE', 'The server cannot check this right now. Try again.'],
])('%s refuses with %s', async ([allow, code, message]) => {
  const { url } = await startApp({ allow });
  await expect(sdk(url).create({ game: 'kalah' })).rejects.toMatchObject({ code, message });
});

/** Ann sits in a notebook of her own, beside an open one. */
async function twoNotebooks() {
  const allow = vi.fn(() => true);
  const { url, app } = await startApp({ authenticate, allow, games: [notebook] });
  const ann = await userClient(url, 'ann');
  const own = await app.parlour.create({ game: 'notebook', players: usersCalled('ann') });
  const open = await app.parlour.create({ game: 'notebook', open: true });
  await ann.sit(own.id);
  return { app, allow, ann, own, open };
}

test('a seated player’s moves ask nothing more, and other moves keep their order', async () => {
  const waiting = [];
  const { app, allow, ann, own, open } = await twoNotebooks();
  await ann.sit(open.id);

  // Of the questions that wait together, the latest would be answered first.
  allow.mockClear().mockImplementation(
    () =>
      new Promise((resolve) => {
        waiting.push(resolve);
        setImmediate(() => waiting.pop()(true));
      }),
  );
  const notes = [1, 2, 3, 4, 5];
  await Promise.all(notes.flatMap((note) => [own, open].map(({ id }) => ann.act(id, { note }))));
  expect((await app.parlour.list()).rooms.map(({ state }) => state.notes)).toEqual([notes, notes]);
  expect(allow.mock.calls.map(([{ room }]) => room.id)).toEqual(notes.map(() => open.id));

  allow.mockImplementation(() => false);
  expect(await ann.act(open.id, { note: 6 })).toMatchObject(refusal('FORBIDDEN'));
});

test('sitting down and getting up is no way to watch', async () => {
  const { url, app } = await startApp({ authenticate, allow: ({ to }) => to !== 'watch' });
  const { id: roomId } = await app.parlour.create({ game: 'kalah' });
  const cy = await userClient(url, 'cy');
  await cy.must('room:join', { roomId, as: 'player', patches: true });
  await cy.must('room:remove', { roomId, seat: 0 });
  await expect.poll(() => cy.socket.connected).toBe(false);

  await (await userClient(url, 'ann')).sit(roomId);
  for (const name of ['cy', 'bo']) {
    const again = { roomId, as: 'player', had: { seat: 0, seq: 3 } };
    expect(await (await userClient(url, name)).ask('room:join', again)).toMatchObject(
      refusal('FORBIDDEN'),
    );
  }
});

test('a quick match seats nobody beside someone whom they must not meet', async () => {
  function allow({ user, users }) {
    if (user.id === 'id-di' && users) throw new ParlourError('ROOM_FULL', 'Not today.');
    return !(user.id === 'id-cy' && users?.includes('id-ann'));
  }
  const { url } = await startApp({ authenticate, allow });
  const match = async (name) => (await userClient(url, name)).ask('room:match', { game: 'kalah' });
  const { room } = await match('ann');
  expect(await match('cy')).toMatchObject(refusal('FORBIDDEN'));
  expect(await match('di')).toMatchObject(refusal('ROOM_FULL'));
  expect(await match('bo')).toMatchObject({ seat: 1, room: { id: room.id } });
});

test('a question that is slow in one room holds up no move in another', async () => {
  const { allow, ann, own, open } = await twoNotebooks();
  let answer;
  allow.mockReturnValue(new Promise((resolve) => (answer = resolve)));
  const slow = ann.act(open.id, { note: 1 });
  expect(await ann.act(own.id, { note: 1 })).toMatchObject({ ok: true });
  answer(true);
  expect(await slow).toMatchObject({ ok: true });
});
