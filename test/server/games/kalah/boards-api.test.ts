import { request } from 'node:http';
import { expect, test } from 'vitest';
import { startApp } from '../../../support/app.js';
import { http, stockClient } from '../../../support/client.js';

const PITS = ['ONE', 'TWO', 'THREE', 'FOUR', 'FIVE', 'SIX'];
const player = (id, stones, house) => ({
  id,
  pits: PITS.map((pit, index) => ({ id: pit, stones: stones[index] })),
  house: { stones: house },
});

async function startBoards(options) {
  const { url } = await startApp(options);
  const boards = `${url}/api/boards`;
  return { url, boards, create: async () => (await http(boards, 'POST')).body };
}

test('a board has exactly the old service’s fields', async () => {
  const { boards, create } = await startBoards();
  const board = await create();
  expect(board).toEqual({
    id: expect.stringMatching(/^[0-9a-f-]{36}$/),
    playerOne: player('ONE', [6, 6, 6, 6, 6, 6], 0),
    playerTwo: player('TWO', [6, 6, 6, 6, 6, 6], 0),
    currentPlayer: 'ONE',
    winner: null,
    createdDate: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}\+0000$/),
  });
  const moved = {
    ...board,
    playerOne: player('ONE', [6, 6, 0, 7, 7, 7], 1),
    playerTwo: player('TWO', [7, 7, 6, 6, 6, 6], 0),
    currentPlayer: 'TWO',
  };
  expect(await http(`${boards}/${board.id}/pits/three`, 'PUT')).toEqual({
    status: 200,
    body: moved,
  });
  expect(await http(`${boards}/${board.id}`)).toEqual({ status: 200, body: moved });
});

test('the list is empty with 204, and otherwise has all boards, oldest first', async () => {
  const { boards, create } = await startBoards({ rateLimit: false });
  expect(await http(boards)).toEqual({ status: 204, body: undefined });
  const created = [];
  while (created.length < 205) created.push(await create());
  expect(await http(`${boards}/`)).toEqual({ status: 200, body: created });
});

test('errors name the pit, the winner or the id', async () => {
  const { url, boards, create } = await startBoards();
  let board = await create();
  const move = (pit) => http(`${boards}/${board.id}/pits/${pit}`, 'PUT');
  const failure = (status, text) => ({ status, body: { errors: [expect.stringContaining(text)] } });

  await move('ONE');
  expect(await move('ONE')).toEqual(failure(400, 'ONE'));
  expect(await move('SEVEN')).toEqual(failure(400, 'SEVEN'));
  board = (await http(`${boards}/${board.id}`)).body;
  while (board.winner === null) {
    const { pits } = board.currentPlayer === 'ONE' ? board.playerOne : board.playerTwo;
    board = (await move(pits.find(({ stones }) => stones > 0).id)).body;
  }
  expect(board.playerOne.house.stones + board.playerTwo.house.stones).toBe(72);
  expect(await move('TWO')).toEqual(failure(400, board.winner));

  const { room } = (await http(`${url}/api/rooms`, 'POST', { game: 'kalah', open: true })).body;
  for (const id of [room.id, 'nope', 'x'.repeat(150)]) {
    expect(await http(`${boards}/${id}`)).toEqual(failure(404, id));
    expect(await http(`${boards}/${id}/pits/ONE`, 'PUT')).toEqual(failure(404, id));
  }
  expect((await http(boards)).body).toEqual([board]);
});

test('every kind of empty body works', async () => {
  const { boards, create } = await startBoards();
  const send = (address, method, type, body) =>
    new Promise((resolve) => {
      const headers = type === null ? {} : { 'content-type': type };
      request(address, { method, headers }, (answer) => resolve(answer.resume().statusCode)).end(
        body,
      );
    });
  const types = [
    null,
    '',
    'application/json',
    'application/json;charset=UTF-8',
    'application/x-www-form-urlencoded',
    'multipart/form-data',
  ];
  for (const type of types) {
    for (const body of [undefined, '', '{}']) {
      const { id } = await create();
      const statuses = [
        await send(`${boards}/`, 'POST', type, body),
        await send(`${boards}/${id}/pits/Two/`, 'PUT', type, body),
      ];
      expect(statuses, `${type} ${body}`).toEqual([200, 200]);
    }
  }
});

test('a page on any origin may move', async () => {
  const { boards, create } = await startBoards();
  const { id } = await create();
  const origin = 'http://elsewhere.example';
  const preflight = await fetch(`${boards}/${id}/pits/ONE`, {
    method: 'OPTIONS',
    headers: {
      origin,
      'access-control-request-method': 'PUT',
      'access-control-request-headers': 'content-type',
    },
  });
  expect(preflight.status).toBe(204);
  expect(preflight.headers.get('access-control-allow-methods')).toContain('PUT');
  const missing = await fetch(`${boards}/nope`, { headers: { origin } });
  expect(missing.headers.get('access-control-allow-origin')).toBe(origin);
});

test('a move that is resent under one key counts once, and viewers see it', async () => {
  const { url, boards, create } = await startBoards();
  const { id } = await create();
  const viewer = await stockClient(url);
  await viewer.watch(id);
  const move = async (key) =>
    (
      await fetch(`${boards}/${id}/pits/TWO`, {
        method: 'PUT',
        headers: { 'idempotency-key': key },
      })
    ).json();
  const first = await move('a');
  expect(await move('b')).not.toEqual(first);
  expect(await move('a')).toEqual(first);
  await expect.poll(() => viewer.updates.map(({ seq }) => seq)).toEqual([1, 2]);
});
