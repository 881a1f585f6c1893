import { expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { http, seatedKalah, sowing } from '../support/client.js';

test('listed rooms come newest first, filtered and in pages', async () => {
  const { url } = await startApp();
  const rooms = `${url}/api/rooms`;
  const create = async (request) => (await http(rooms, 'POST', request)).body.room.id;
  const list = async (query) => (await http(`${rooms}?${query}`)).body;
  const ids = async (query) => (await list(query)).rooms.map(({ id }) => id);
  const first = await create({ game: 'kalah' });
  await create({ game: 'kalah', listed: false });
  const second = await create({ game: 'mario' });
  const third = await create({ game: 'kalah', open: true, listed: true });

  expect(await ids('game=&status=&limit=&cursor=')).toEqual([third, second, first]);
  expect(await ids('game=kalah')).toEqual([third, first]);
  expect(await ids('status=waiting')).toEqual([second, first]);
  expect(await ids('game=kalah&status=waiting')).toEqual([first]);
  const { cursor } = await list('limit=2');
  expect(await list(`limit=2&cursor=${cursor}`)).toMatchObject({
    rooms: [{ id: first }],
    cursor: null,
  });
});

test('a room and its past updates can be read', async () => {
  const { url } = await startApp();
  const { id, players } = await seatedKalah(url);
  await players[0].act(id, sowing(2));
  const { room } = (await http(`${url}/api/rooms/${id}`)).body;
  expect(room).toMatchObject({ id, seq: 3, seats: [{ name: 'Ann' }, { name: 'Bo' }] });
  const updates = async (query) =>
    (await http(`${url}/api/rooms/${id}/updates?${query}`)).body.updates;
  expect((await updates('')).map(({ seq }) => seq)).toEqual([0, 1, 2, 3]);
  expect(await updates('after=1&limit=1')).toEqual([players[0].updates[0]]);
  expect(await updates('after=3')).toEqual([]);
});

test.each([
  ['GET', '/api/rooms?limit=0', undefined, 400, 'limit'],
  ['GET', '/api/rooms?status=asleep', undefined, 400, 'status'],
  ['GET', '/api/rooms?cursor=abc', undefined, 400, 'cursor'],
  ['GET', '/api/rooms/nope', undefined, 404, 'nope'],
  ['GET', '/api/rooms/nope/updates', undefined, 404, 'nope'],
  ['GET', '/api/rooms/%zz', undefined, 400, '%zz'],
  ['GET', '/api/nothing', undefined, 404, '/api/nothing'],
  ['POST', '/api/rooms', { game: 'chess' }, 400, 'chess'],
  ['POST', '/api/rooms', [], 400, 'object'],
])('%s %s with %j is refused', async (method, path, body, status, cause) => {
  const { url } = await startApp();
  const code = status === 404 ? 'NOT_FOUND' : 'BAD_REQUEST';
  expect(await http(url + path, method, body)).toEqual({
    status,
    body: { error: { code, message: expect.stringContaining(cause) } },
  });
});

test('the server describes itself', async () => {
  const { url } = await startApp({ publicUrl: 'https://games.example/parlour/' });
  expect(await http(`${url}/health`)).toEqual({ status: 200, body: { status: 'UP' } });
  expect((await http(`${url}/info`)).body).toMatchObject({
    name: 'parlour',
    games: ['kalah', 'mario', 'mario-run', 'mario-race', 'orchard'],
    publicUrl: 'https://games.example/parlour/',
    networkUrl: null,
  });
  const { paths } = (await http(`${url}/openapi.json`)).body;
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining([
      '/health',
      '/api/rooms/{id}/updates',
      '/api/boards',
      '/api/boards/{id}/pits/{pit}',
    ]),
  );
  expect(paths['/api/rooms'].post.requestBody.content['application/json'].schema.required).toEqual([
    'game',
  ]);
  expect(paths['/api/rooms'].get.parameters).toContainEqual(
    expect.objectContaining({
      name: 'limit',
      required: false,
      schema: expect.objectContaining({ maximum: 100 }),
    }),
  );
});
