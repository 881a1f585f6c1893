import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { kalah, ParlourError } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { refusal, sowing, stockClient } from '../support/client.js';
import { sdk } from '../support/sdk.js';
import { sealedBids } from '../support/sealed-bids.js';
import { authenticate, bearer, userClient, usersCalled } from '../support/users.js';

const returning = (client, roomId) => client.must('room:join', { roomId, as: 'returning' });
const namesIn = ({ seats }) => seats.map((seat) => seat?.name ?? null);

describe('a user', () => {
  test('has their seat and their name on every device, and their id reaches no client', async () => {
    const { url } = await startApp({ authenticate });
    const [laptop, bo] = [await userClient(url, 'ann'), await stockClient(url)];
    const heard = [];
    for (const { socket } of [laptop, bo])
      socket.io.engine.on('message', (json) => heard.push(json));
    const { id } = await laptop.create({ game: 'kalah' });
    await laptop.sit(id, 'Not Ann');
    await bo.sit(id, 'Bo');

    const phone = await userClient(url, 'ann');
    const { seat, room } = await returning(phone, id);
    expect([seat, namesIn(room)]).toEqual([0, ['Ann', 'Bo']]);
    expect(await phone.act(id, sowing(1))).toMatchObject({ ok: true });
    expect((await phone.must('room:mine', {})).rooms).toMatchObject([{ room: { id }, seat: 0 }]);

    const loggedOut = await stockClient(url, { token: laptop.token });
    expect((await returning(loggedOut, id)).seat).toBeNull();
    await laptop.must('room:history', { roomId: id, patches: true });
    await laptop.must('room:mine', { all: true });
    heard.push(await (await fetch(`${url}/api/rooms/${id}/updates`)).text());
    expect(heard.join()).toContain('Ann');
    expect(heard.join()).not.toContain('id-ann');
  });

  test('is not a guest whose token, or whose token’s hash, spells their id', async () => {
    const token = 'a'.repeat(30);
    const hash = createHash('sha256').update(token).digest('base64url');
    const ids = [token, hash, `"${hash}"`, `+${hash}`, 'nul\0', '\ud800'];
    const { url, app } = await startApp({
      authenticate: ({ credential }) => (credential ? { id: ids[credential] } : null),
    });
    const guest = await stockClient(url, { token });
    const guests = await guest.create({ game: 'kalah' });
    await guest.sit(guests.id);
    for (const [n, id] of ids.entries()) {
      const theirs = await app.parlour.create({ game: 'kalah', players: [{ id }] });
      const user = await stockClient(url, { auth: { credential: String(n) } });
      expect((await returning(guest, theirs.id)).seat).toBeNull();
      expect((await returning(user, guests.id)).seat).toBeNull();
      expect((await user.must('room:mine', { all: true })).rooms).toMatchObject([
        { room: { id: theirs.id }, seat: 0 },
      ]);
    }
  });

  test('keeps the seat that they took as a guest, which is then theirs on every device', async () => {
    const onFinished = vi.fn();
    const { url, app } = await startApp({ authenticate, onFinished });
    const token = 'a'.repeat(30);
    const guest = sdk(url, { token });
    const { id } = await guest.create({ game: 'kalah' });
    const oldTab = await guest.join(id, { as: 'player', name: 'Merry Otter' });

    const loggedIn = await userClient(url, 'ann', { token });
    expect((await loggedIn.must('room:mine', {})).rooms).toMatchObject([{ seat: 0 }]);
    expect((await returning(loggedIn, id)).seat).toBe(0);
    await expect.poll(() => [oldTab.connected, oldTab.seat]).toEqual([true, null]);
    expect(namesIn(await app.parlour.read(id))).toEqual(['Ann', null]);

    await (await stockClient(url)).sit(id);
    await (await userClient(url, 'ann')).act(id, { type: 'resign' });
    await expect.poll(() => onFinished.mock.lastCall?.[0].users).toEqual(['id-ann', null]);
  });

  test('with an untidy name gets as much of it as fits', async () => {
    const name = ` Ann\t\u0007Lee ${'x'.repeat(99)}`;
    const { url } = await startApp({ authenticate: () => ({ id: '1', name }) });
    const { room } = await (await stockClient(url)).must('room:match', { game: 'kalah' });
    expect(room.seats[0].name).toBe(`Ann Lee ${'x'.repeat(32)}`);
  });

  test('has their own view and seat in a game’s routes', async () => {
    const routes = async (api) => {
      api.post('/bid/:id', async ({ parlour, params, body }) => {
        const seq = await parlour.act(params.id, { action: body });
        return (await parlour.read(params.id, { seq })).state;
      });
    };
    const { url, app } = await startApp({ authenticate, games: [{ game: sealedBids, routes }] });
    const { id } = await app.parlour.create({
      game: sealedBids.id,
      players: usersCalled('ann', 'bo'),
    });
    const bid = (headers) =>
      app.inject({ method: 'POST', url: `/bid/${id}`, headers, body: { bid: 'seven' } });
    expect((await bid({})).json().error.code).toBe('NOT_SEATED');
    const answer = (await bid(bearer('ann'))).json();
    expect(answer).toEqual((await returning(await userClient(url, 'ann'), id)).room.state);
    expect(answer.bid).toBe('seven');
  });
});

describe('a credential', () => {
  test('that is refused ends the client, and is 401 over HTTP', async () => {
    const { url } = await startApp({ authenticate });
    const client = sdk(url, { credential: 'forged' });
    const refused = { code: 'UNAUTHENTICATED', message: 'Please log in again.' };
    await expect(client.create({ game: 'kalah' })).rejects.toMatchObject(refused);
    await expect(client.listRooms()).rejects.toMatchObject(refused);
    expect([client.refusal, client.user]).toMatchObject([refused, null]);
    const answer = await fetch(`${url}/api/rooms`, {
      headers: { authorization: 'bEARER  forged' },
    });
    expect([answer.status, answer.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
    await expect(stockClient(url, { auth: { credential: 7 } })).rejects.toThrow('must be a string');
  });

  test('is fetched again when it expires, and play goes on', async () => {
    const expiries = [];
    const { url, clock } = await startApp({
      authenticate: ({ credential }) => ({
        id: 'ann',
        name: 'Ann',
        expiresAt: expiries[credential],
      }),
    });
    const credential = vi.fn(async () => String(expiries.push(clock.now() + 60_000) - 1));
    credential.mockRejectedValueOnce(new Error('The site is away.'));
    const client = sdk(url, { credential });
    const { id } = await client.create({ game: 'kalah', bots: { 1: 'easy' } });
    const room = await client.join(id, { as: 'player' });
    expect([client.user, expiries.length]).toEqual([{ name: 'Ann' }, 1]);
    clock.skip(60_000);
    await expect.poll(() => expiries.length).toBe(2);
    expect(await room.act(sowing(0))).toBe(2);

    await expect(stockClient(url, { auth: { credential: '0' } })).rejects.toThrow('has expired');
  });

  test('that ends leaves its player watching, and not opposite themselves', async () => {
    const authenticate = vi.fn(() => null);
    const { url, app, clock, database } = await startApp({ authenticate });
    const login = () => ({ id: 'ann', name: 'Ann', expiresAt: clock.now() + 60_000 });
    authenticate.mockImplementation(login);
    const client = sdk(url);
    const room = await client.join((await client.create({ game: 'kalah' })).id, { as: 'player' });
    authenticate.mockReturnValue(null);
    clock.skip(60_000);
    await expect.poll(() => [room.connected, room.seat, client.user]).toEqual([true, null, null]);

    await app.close();
    await expect.poll(() => room.connected).toBe(false);
    const next = await startApp({ database, port: new URL(url).port });
    await expect.poll(() => room.connected).toBe(true);
    expect(namesIn(await next.app.parlour.read(room.id))).toEqual(['Ann', null]);
  });

  test('that no header can hold is refused without being quoted', async () => {
    const { url } = await startApp();
    await expect(sdk(url, { credential: 'a\nb' }).listRooms()).rejects.toMatchObject({
      code: 'BAD_REQUEST',
      message: 'Over HTTP, a credential must be printable ASCII.',
    });
  });

  test(
    'is neither logged nor stored when the hook fails, and the SDK tries again',
    { tags: 'slow' },
    async () => {
      const failures = [
        ({ credential, headers }) => {
          throw Object.assign(new Error('fetch failed', { cause: new Error(`No ${credential}`) }), {
            headers,
          });
        },
        () => ({ id: 7 }),
        () => ({ id: 'ann', expiresAt: Date.now() / 1000 + 60 }),
        () => new Promise(() => undefined),
      ];
      const { url, app, clock, database } = await startApp({
        authenticate: (given) => (failures.shift() ?? authenticate)(given),
      });
      const errors = vi.spyOn(app.log, 'error');
      const client = sdk(url, { credential: 'key-of-ann' });
      const matched = client.match({ game: 'kalah' });
      await expect.poll(() => failures.length).toBe(0);
      clock.skip(5000);
      expect(namesIn(await matched)).toEqual(['Ann', null]);
      await app.close();
      expect(errors.mock.calls.map(([{ cause }]) => cause)).toEqual(
        ['No [secret]', 'expected string', 'milliseconds', 'no answer within 5 s'].map((words) =>
          expect.stringContaining(words),
        ),
      );
      expect(JSON.stringify(errors.mock.calls) + readFileSync(database)).not.toContain('key-of');
    },
  );
});

describe('a cookie', () => {
  const start = async () => {
    const seen = [];
    const started = await startApp({
      origins: [' HTTPS://Friend.example/ '],
      authenticate: ({ headers }) => (seen.push([headers.cookie, headers.authorization]), null),
    });
    return { ...started, seen };
  };
  const ambient = { cookie: 'session=1', authorization: 'Basic YTpi' };
  const get = (url, headers) =>
    new Promise((resolve) => request(url, { headers: { ...ambient, ...headers } }, resolve).end());

  test.for([
    [true, {}],
    [true, { origin: 'OWN' }],
    [true, { origin: 'https://friend.example', 'sec-fetch-site': 'cross-site' }],
    [true, { origin: 'https://behind-a-proxy.example', 'sec-fetch-site': 'same-origin' }],
    [false, { origin: 'https://other.example' }],
    [false, { origin: 'http://friend.example' }],
    [false, { origin: 'http://127.0.0.1:1' }],
    [false, { origin: 'null' }],
    [false, { origin: 'OWN', 'x-forwarded-proto': 'https' }],
    [false, { origin: 'https://other.example', 'x-forwarded-host': 'other.example' }],
    [false, { referer: 'https://other.example/page' }],
    [false, { 'sec-fetch-site': 'same-site' }],
  ])('counts (%s) with %j', async ([counts, given]) => {
    const { url, seen } = await start();
    const headers = given.origin === 'OWN' ? { ...given, origin: url } : given;
    await text(await get(`${url}/api/boards`, headers));
    await stockClient(url, { extraHeaders: { ...ambient, ...headers } });
    const expected = counts ? Object.values(ambient) : [undefined, undefined];
    expect(seen).toEqual([expected, expected]);
  });

  test('does not count for JSONP, which names no origin', async () => {
    const { url, seen } = await start();
    const poll = `${url}/socket.io/?EIO=4&transport=polling&j=0`;
    const [, sid] = /sid\\":\\"([\w-]+)/.exec(await text(await get(poll)));
    await fetch(`${poll}&sid=${sid}`, { method: 'POST', body: new URLSearchParams({ d: '40' }) });
    await expect.poll(() => seen).toEqual([[undefined, undefined]]);
  });

  test.for(['/api/rooms', '/socket.io/?EIO=4&transport=polling'])(
    'may be sent to %s only from a listed origin',
    async (path) => {
      const { url } = await start();
      const corsFor = async (origin) => {
        const { headers } = await fetch(url + path, { headers: { origin } });
        return ['origin', 'credentials'].map((name) => headers.get(`access-control-allow-${name}`));
      };
      expect(await corsFor('https://friend.example')).toEqual(['https://friend.example', 'true']);
      expect(await corsFor('https://other.example')).toEqual(['*', null]);
    },
  );
});

test.for([
  [{ origins: ['example.com'] }, '"example.com" is no origin'],
  [{ origins: ['https://*.example.com'] }, 'is no origin'],
  [{ origins: 'https://example.com' }, '"origins" must be a list'],
  [{ allow: true }, '"allow" must be a function'],
])('%j is refused by name', async ([options, message]) => {
  await expect(startApp(options)).rejects.toThrow(message);
});

describe('reserved seats', () => {
  test('wait for their users, around the bots, and give no rematch', async () => {
    const { url, app } = await startApp({ authenticate });
    const request = {
      game: 'kalah',
      key: 'final',
      players: [{ id: 'id-ann' }, ...usersCalled('bo')],
    };
    const [room, again] = await Promise.all([
      app.parlour.create(request),
      app.parlour.create(request),
    ]);
    expect([again.id, room.status, room.reserved, room.listed]).toEqual([
      room.id,
      'playing',
      true,
      false,
    ]);
    expect(namesIn(room)).toEqual(['Player 1', 'Bo']);

    const ann = await userClient(url, 'ann');
    expect(namesIn((await returning(ann, room.id)).room)).toEqual(['Ann', 'Bo']);
    await ann.act(room.id, { type: 'resign' });
    expect(await ann.ask('room:rematch', { roomId: room.id })).toMatchObject(
      refusal('ILLEGAL_ACTION'),
    );

    const versus = await app.parlour.create({
      game: 'kalah',
      bots: { 0: 'easy' },
      players: usersCalled('ann'),
    });
    expect(namesIn(versus)).toEqual(['Computer (easy)', 'Ann']);
  });

  test('stay taken while the room waits for others', async () => {
    const three = { ...kalah, id: 'three', seats: () => 3 };
    const { url, app } = await startApp({ authenticate, games: [three] });
    const { id: roomId } = await app.parlour.create({ game: 'three', players: usersCalled('ann') });
    const [ann, guest] = [await userClient(url, 'ann'), await stockClient(url)];
    for (const client of [ann, guest]) {
      await client.sit(roomId);
      await client.must('room:leave', { roomId });
    }
    expect(await ann.ask('room:remove', { roomId, seat: 0 })).toMatchObject(refusal('FORBIDDEN'));
    expect(namesIn(await app.parlour.read(roomId))).toEqual(['Ann', null, null]);
  });

  test.for([
    [{ players: usersCalled('ann', 'bo', 'cy') }, 'more than the room has free seats'],
    [{ players: usersCalled('ann'), open: true }, 'more than the room has free seats'],
    [{ players: usersCalled('ann', 'ann') }, 'two seats'],
    [{ players: ['ann'] }, 'players'],
  ])('%j is refused', async ([request, message]) => {
    const { app } = await startApp();
    const created = app.parlour.create({ game: 'kalah', ...request });
    await expect(created).rejects.toThrow(ParlourError);
    await expect(created).rejects.toThrow(message);
  });
});
