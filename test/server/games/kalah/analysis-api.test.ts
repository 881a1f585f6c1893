import { expect, test } from 'vitest';
import { startPosition } from '../../../../shared/games/kalah/board.js';
import { startApp } from '../../../support/app.js';
import { http } from '../../../support/client.js';
import { inPlay, margin, PERFECT_GAMES, playLine } from './positions.js';

const SMALL = { position: startPosition(4, 2) };
const ENDLESS = { position: startPosition(8, 12), timeMs: 10_000 };

async function startAnalyst() {
  const { app, url } = await startApp({ trustProxy: true });
  async function ask(body, { address = '192.0.2.1', signal } = {}) {
    const response = await fetch(`${url}/api/kalah/analysis`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-forwarded-for': address },
      body: JSON.stringify(body),
      signal,
    });
    return {
      status: response.status,
      retryAfter: response.headers.get('retry-after'),
      ...(await response.json()),
    };
  }

  /** Asks for one long analysis more than an address may have running and waiting. */
  function overfill(signal) {
    return Array.from({ length: 10 }, () => ask(ENDLESS, { signal }).catch(() => 'hung up'));
  }
  return { app, url, ask, overfill };
}

test('it proves the published values, with a line that ends on them', async () => {
  const { ask } = await startAnalyst();
  for (const { pits, stones, value } of PERFECT_GAMES.filter(
    (game) => game.pits * game.stones <= 16,
  )) {
    const position = startPosition(pits, stones);
    const answer = await ask({ position, timeMs: 10_000 });
    expect(answer).toMatchObject({ status: 200, value, exact: true, pit: answer.line[0] });
    const end = playLine(position, answer.line, 'always');
    expect([inPlay(end), margin(end, 0)]).toEqual([0, value]);
  }
});

test('the value counts the stores, is the mover’s, and follows the capture rule', async () => {
  const { ask } = await startAnalyst();
  const position = {
    pits: [
      [0, 0, 1],
      [0, 1, 0],
    ],
    stores: [9, 4],
    turn: 1,
  };
  expect(await ask({ position })).toMatchObject({ value: -5, exact: true, line: [1] });
  expect(await ask({ position, capture: 'occupied' })).toMatchObject({ line: [1, 2] });
});

test.each([1, 100])('what it cannot prove in %i ms is an estimate', async (timeMs) => {
  const { ask } = await startAnalyst();
  const answer = await ask({ ...ENDLESS, timeMs });
  expect(answer).toMatchObject({ status: 200, exact: false, pit: answer.line[0] });
  expect(Number.isInteger(answer.value)).toBe(true);
});

test('a bad request is told what is wrong', async () => {
  const { ask } = await startAnalyst();
  for (const [body, cause] of [
    [{}, 'position'],
    [{ ...SMALL, timeMs: 10_001 }, 'timeMs'],
    [{ ...SMALL, timeMs: 0 }, 'timeMs'],
    [{ ...SMALL, capture: 'never' }, 'capture'],
    [{ ...SMALL, time: 5 }, 'time'],
    [{ position: startPosition(4, 0) }, 'both rows must hold stones'],
    [{ position: startPosition(8, 26) }, 'at most 400 stones'],
  ]) {
    expect(await ask(body)).toMatchObject({
      status: 400,
      error: { code: 'BAD_REQUEST', message: expect.stringContaining(cause) },
    });
  }
});

test('a class of 40 behind one address is answered', async () => {
  const { ask } = await startAnalyst();
  const answers = await Promise.all(
    Array.from({ length: 40 }, () => ask({ ...ENDLESS, timeMs: 10 })),
  );
  expect(answers.map(({ status }) => status)).toEqual(Array(40).fill(200));
});

test('a full queue refuses at once, holds up no quick request, and empties on hanging up', async () => {
  const { ask, overfill } = await startAnalyst();
  const caller = new AbortController();
  const asked = overfill(caller.signal);
  expect(await Promise.race(asked)).toMatchObject({
    status: 429,
    retryAfter: '10',
    error: { code: 'RATE_LIMITED', retryAfterMs: 10_000 },
  });
  expect(await ask(SMALL)).toMatchObject({ value: 6 });

  caller.abort();
  expect((await Promise.all(asked)).filter((answer) => answer === 'hung up')).toHaveLength(9);
  // The nine would have taken 90 seconds.
  await expect.poll(() => ask({ ...SMALL, timeMs: 10_000 })).toMatchObject({ value: 6 });
});

test('the computer plays on while the queue is full', async () => {
  const { url, overfill } = await startAnalyst();
  await Promise.race(overfill());
  const game = { game: 'kalah', options: { pits: 3, stones: 2 }, bots: { 0: 'hard', 1: 'hard' } };
  const { room } = (await http(`${url}/api/rooms`, 'POST', game)).body;
  await expect
    .poll(async () => (await http(`${url}/api/rooms/${room.id}`)).body.room.status)
    .toBe('finished');
});

test('a server that stops turns down what is running and waiting', async () => {
  const { app, overfill } = await startAnalyst();
  const asked = overfill();
  await Promise.race(asked);
  await app.close();
  const codes = (await Promise.all(asked)).map(({ error }) => error?.code).sort();
  expect(codes).toEqual(['RATE_LIMITED', ...Array(9).fill('UNAVAILABLE')]);
});

test('the OpenAPI document describes the route', async () => {
  const { url } = await startAnalyst();
  const { paths } = (await http(`${url}/openapi.json`)).body;
  const { schema } = paths['/api/kalah/analysis'].post.requestBody.content['application/json'];
  expect(schema.properties.timeMs).toMatchObject({ maximum: 10_000, default: 1000 });
});
