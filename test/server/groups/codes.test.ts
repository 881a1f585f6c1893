import { expect, test, vi } from 'vitest';
import { RATES } from '../../../server/limits/limits.js';
import { systemChance } from '../../../server/rooms/chance.js';
import { startApp } from '../../support/app.js';
import { http } from '../../support/client.js';
import { DAY_MS, MINUTE_MS } from '../../support/clock.js';
import { sdk } from '../../support/sdk.js';
import { gathering, refused } from './party.js';

test('a code is found however it is typed', async () => {
  const { url, id, code, host } = await gathering([]);
  expect(code).toMatch(/^[B-DF-HJ-NP-TV-XZ]{6}$/);
  const [front, back] = [code.slice(0, 3), code.slice(3).toLowerCase()];
  const wide = code.replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
  for (const typed of [
    code,
    ` ${front} ${back}\t`,
    `${front}-${back}\n`,
    `${front}\u00a0–\u200b${back}`,
    wide,
  ]) {
    expect(await host.client.find(typed)).toBe(id);
  }
  expect(await http(`${url}/api/codes/${front}%20${back}`)).toEqual({
    status: 200,
    body: { roomId: id },
  });
});

test.for([
  'BBBBB',
  'BBBBB1',
  '',
  ' ',
  '.',
  '..',
  '../rooms',
  '%',
  'a\0b',
  '\ud800',
  'B'.repeat(500),
])('what cannot be a code is refused as that, case %#', async (typed) => {
  const { url } = await startApp();
  await expect(sdk(url).find(typed)).rejects.toEqual(refused('NOT_FOUND', 'a code has 6 letters'));
});

test('a room with a code is unlisted by default, and no list gives its code away', async () => {
  const { url, app } = await startApp();
  const client = sdk(url);
  expect(await client.create({ game: 'kalah', code: true })).toMatchObject({ listed: false });
  const { id, code } = await client.create({ game: 'kalah', code: true, listed: true });
  expect((await client.join(id, { as: 'player' })).snapshot.code).toBe(code);
  const lists = [
    await client.listRooms(),
    await client.listRooms({ live: true }),
    await client.listMyRooms(),
  ];
  for (const list of lists.map((page) => JSON.stringify(page))) {
    expect(list).toContain(id);
    expect(list).not.toContain('"code"');
  }
  expect((await app.parlour.list()).rooms[0].code).toBe(code);
});

test('a code follows the rematches of any game, and expires a day after the last entry', async () => {
  const { url, app, clock } = await startApp();
  const client = sdk(url);
  const { id: first, code } = await app.parlour.create({ game: 'orchard', code: true });
  let id = first;
  for (let round = 0; round < 2; round++) {
    await app.parlour.close(id);
    const room = await client.join(id, { as: 'spectator' });
    await room.rematch();
    id = room.snapshot.next;
    expect(await client.find(code)).toBe(id);
    expect(await app.parlour.read(id)).toMatchObject({ code });
  }
  await app.parlour.close(id);
  clock.skip(DAY_MS - MINUTE_MS);
  expect(await client.find(code)).toBe(id);
  clock.skip(MINUTE_MS);
  await expect(client.find(code)).rejects.toEqual(refused('NOT_FOUND', 'expired'));
});

test('a code that is taken is drawn again', async ({ onTestFinished }) => {
  const { app } = await startApp();
  const seed = vi.spyOn(systemChance, 'seed').mockReturnValue('the same');
  onTestFinished(() => seed.mockRestore());
  const first = await app.parlour.create({ game: 'kalah', code: true });
  seed.mockReset().mockReturnValueOnce('the same');
  const second = await app.parlour.create({ game: 'kalah', code: true });
  expect(second.code).not.toBe(first.code);
  expect(seed).toHaveBeenCalledTimes(4);
});

test('only wrong guesses are counted, and past the limit even a right one tells nothing', async () => {
  const { app, clock, code } = await gathering([]);
  const { count, seconds } = RATES.wrongCodes;
  const guess = async (typed, remoteAddress = '127.0.0.2') =>
    (await app.inject({ url: `/api/codes/${typed}`, remoteAddress })).statusCode;
  for (let n = 0; n < count + 5; n++) expect(await guess(code)).toBe(200);
  const burst = await Promise.all(Array.from({ length: count + 5 }, () => guess('BBBBBA')));
  expect(burst.filter((status) => status === 404)).toHaveLength(count);
  expect([await guess(code), await guess(code, '127.0.0.3')]).toEqual([429, 200]);
  clock.skip(seconds * 1000);
  expect(await guess(code)).toBe(200);
});
