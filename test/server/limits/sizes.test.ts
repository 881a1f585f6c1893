import { expect, test } from 'vitest';
import { SIZES } from '../../../server/limits/limits.js';
import { startApp } from '../../support/app.js';
import { http, stockClient } from '../../support/client.js';

const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);

test.for([
  ['long', 'x'.repeat(SIZES.requestBytes), 'at most 16384 bytes'],
  ['long in bytes alone', '界'.repeat(SIZES.requestBytes / 2), 'at most 16384 bytes'],
  ['deep', nested(SIZES.nesting), 'at most 32 levels'],
])('a %s request is refused in words, even with rates lifted', async ([, options, words]) => {
  const { url } = await startApp({ rateLimit: false });
  const request = { game: 'kalah', options };
  const error = { code: 'BAD_REQUEST', message: expect.stringContaining(words) };
  const client = await stockClient(url);
  expect(await client.ask('room:create', request)).toEqual({ ok: false, error });
  expect(await http(`${url}/api/rooms`, 'POST', request)).toEqual({
    status: words.includes('bytes') ? 413 : 400,
    body: { error },
  });
});

test.for(['websocket', 'polling'])('a huge packet by %s ends that connection', async (by) => {
  const { url } = await startApp();
  const client = await stockClient(url, { transports: [by] });
  const asked = client.ask('room:create', { game: 'x'.repeat(SIZES.packetBytes) });
  await expect(asked).rejects.toThrow('disconnected');
});

test('names in any script are kept as they are, up to 40 characters', async () => {
  const { url } = await startApp();
  const client = await stockClient(url);
  const { id } = await client.create({ game: 'mario' });
  for (const name of [
    'می‌خواهم',
    'श्रद्धा',
    '👩‍👩‍👧',
    '𠮷'.repeat(40),
    `<b>"'); DROP TABLE rooms; --$&`,
  ]) {
    await client.sit(id, name);
    expect((await http(`${url}/api/rooms`)).body.rooms[0].seats).toEqual([{ name }]);
  }
  const refused = async (name) =>
    (await client.ask('room:join', { roomId: id, as: 'player', name })).error.message;
  expect(await refused('x'.repeat(41))).toBe('name: at most 40 characters');
  expect(await refused('a\0b')).toBe('name: no control characters');
});

test('a page of rooms or updates has a largest size', async () => {
  const { url } = await startApp();
  const { id } = (await http(`${url}/api/boards`, 'POST')).body;
  for (const [path, most] of [
    ['/api/rooms', 100],
    [`/api/rooms/${id}/updates`, 1000],
  ]) {
    expect((await http(`${url}${path}?limit=${most}`)).status).toBe(200);
    expect(await http(`${url}${path}?limit=${most + 1}`)).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringMatching(`limit: .*${most}`) } },
    });
  }
});

test('an HTTP request has 30 seconds to arrive, headers and all', async () => {
  const { app } = await startApp();
  expect(app.server).toMatchObject({ headersTimeout: 30_000, requestTimeout: 30_000 });
});
