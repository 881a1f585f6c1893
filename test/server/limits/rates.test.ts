import { once } from 'node:events';
import { connect } from 'node:net';
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { COUNTS, RATES } from '../../../server/limits/limits.js';
import { startApp } from '../../support/app.js';
import { http, metric, stockClient } from '../../support/client.js';
import { HOUR_MS, MINUTE_MS } from '../../support/clock.js';
import { times } from '../../support/times.js';

// One long window, so that a slow machine meets a limit at the same request as a fast one.
const SECONDS = 600;
const original = structuredClone({ RATES, COUNTS });
beforeEach(() => Object.values(RATES).forEach((rate) => (rate.seconds = SECONDS)));
afterEach(() => {
  Object.assign(RATES, structuredClone(original.RATES));
  Object.assign(COUNTS, original.COUNTS);
});

const limited = (words) => ({ code: 'RATE_LIMITED', message: expect.stringContaining(words) });
const failures = (answers) => answers.flatMap(({ error }) => error ?? []);
const collect = { type: 'collect', points: 1 };
const from = (address) => ({ extraHeaders: { 'x-forwarded-for': address } });

test(
  'a class of 40 behind one address fits into a single window of every rate',
  { tags: 'slow' },
  async () => {
    const { url } = await startApp();
    const outcomes = await times(40, async () => {
      const [pupil] = await times(3, () => stockClient(url));
      const lobbies = await times(10, () => http(`${url}/api/rooms?live=true&limit=1`));
      const [{ id }] = await times(4, () => pupil.create({ game: 'mario' }));
      await pupil.sit(id);
      const keys = await times(30 * original.RATES.addressRequests.seconds, () =>
        pupil.act(id, collect),
      );
      return [...lobbies.map(({ body }) => body), ...keys];
    });
    expect(failures(outcomes.flat())).toEqual([]);
  },
);

describe('rates', () => {
  test('requests on one connection, which leaves its neighbour alone', async () => {
    const { url } = await startApp();
    const [eager, calm] = await times(2, () => stockClient(url));
    const answers = await times(121, () => eager.ask('server:time', {}));
    expect(failures(answers)).toEqual([
      {
        ...limited('requests on one connection: the limit is 120'),
        retryAfterMs: expect.any(Number),
      },
    ]);
    expect(await calm.ask('server:time', {})).toMatchObject({ ok: true });
  });

  test('a refused client may go on after `retryAfterMs`, and no sooner', async () => {
    RATES.connectionRequests.count = 1;
    const { url, clock } = await startApp();
    const client = await stockClient(url);
    await client.must('server:time', {});
    clock.skip(SECONDS * 500);
    const { error } = await client.ask('server:time', {});
    expect(error.retryAfterMs).toBeLessThanOrEqual(SECONDS * 500);
    clock.skip(error.retryAfterMs - MINUTE_MS);
    expect(await client.ask('server:time', {})).toMatchObject({ ok: false });
    clock.skip(MINUTE_MS);
    const answers = await times(2, () => client.ask('server:time', {}));
    expect(answers).toMatchObject([{ ok: true }, { ok: false }]);
  });

  test.for([-HOUR_MS, HOUR_MS])('setting the clock by %i ms changes no window', async (ms) => {
    RATES.connectionRequests.count = 1;
    const { url, clock } = await startApp();
    const client = await stockClient(url);
    await client.must('server:time', {});
    clock.setBy(ms);
    const { error } = await client.ask('server:time', {});
    expect(error.retryAfterMs).toBeLessThanOrEqual(SECONDS * 1000);
    clock.skip(error.retryAfterMs);
    await client.must('server:time', {});
  });

  test('connecting again does not give an address a new window', async () => {
    RATES.addressRequests.count = 1;
    const { url } = await startApp();
    const first = await stockClient(url);
    await first.must('server:time', {});
    first.socket.disconnect();
    await expect.poll(() => metric(url, 'parlour_connections')).toBe(0);
    expect(await (await stockClient(url)).ask('server:time', {})).toMatchObject({
      error: limited('requests from one address'),
    });
  });

  test('requests from one address, over all its connections', async () => {
    const { url } = await startApp();
    const clients = await times(40, () => stockClient(url));
    const answers = await times(4001, (n) => clients[n % 40].ask('server:time', {}));
    expect(failures(answers)).toMatchObject([limited('requests from one address')]);
  });

  test('new rooms, by whichever way they are made', async () => {
    RATES.newRooms.count = 4;
    const { url } = await startApp();
    const client = await stockClient(url);
    const tryEachWay = async () => [
      await client.ask('room:create', { game: 'kalah' }),
      await client.ask('room:match', { game: 'mario' }),
      await http(`${url}/api/rooms`, 'POST', { game: 'kalah' }),
      await http(`${url}/api/boards`, 'POST'),
    ];
    expect(await tryEachWay()).toMatchObject([
      { ok: true },
      { ok: true },
      { status: 201 },
      { status: 200 },
    ]);
    const error = limited('new rooms from one address');
    expect(await tryEachWay()).toMatchObject([
      { error },
      { error },
      { status: 429, body: { error } },
      { status: 429, body: { errors: [error.message] } },
    ]);
  });

  test('HTTP requests, with Retry-After, and never the health check', async () => {
    RATES.httpRequests.count = 3;
    const { url } = await startApp();
    await times(3, () => http(`${url}/info`));
    const refused = await fetch(`${url}/api/rooms`);
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect(await refused.json()).toMatchObject({ error: limited('HTTP requests') });
    expect((await http(`${url}/health`)).status).toBe(200);
  });

  test('new connections, also when each is closed again', async () => {
    RATES.newConnections.count = 3;
    const { url } = await startApp();
    await times(3, async () => (await stockClient(url)).socket.disconnect());
    await expect(stockClient(url)).rejects.toMatchObject({ data: limited('new connections') });
  });
});

describe('counts', () => {
  test.for(['websocket', 'polling'])('open connections by %s', async (transport) => {
    COUNTS.connectionsPerAddress = 3;
    const { url } = await startApp();
    const open = () => stockClient(url, { transports: [transport] });
    const [first] = await times(3, open);
    await expect(open()).rejects.toMatchObject({ data: limited('connections from one address') });
    first.socket.disconnect();
    await expect.poll(() => open().then(Boolean)).toBe(true);
  });

  test('TCP connections that never say anything', async () => {
    COUNTS.tcpPerAddress = 3;
    const { url } = await startApp();
    const silent = [];
    onTestFinished(() => silent.forEach((socket) => socket.destroy()));
    while (silent.length < 4) {
      silent.push(connect(Number(new URL(url).port), '127.0.0.1').resume());
      await once(silent.at(-1), 'connect');
    }
    await expect
      .poll(() => silent.map(({ closed }) => closed))
      .toEqual([false, false, false, true]);
    silent[0].destroy();
    await expect.poll(() => http(`${url}/health`)).toMatchObject({ status: 200 });
  });

  test('one transport cannot ask to connect without end', async () => {
    const { socket } = await stockClient((await startApp()).url);
    for (let n = 0; n < 20; n++) socket.io.engine.write('0/nowhere,');
    await expect.poll(() => socket.connected).toBe(false);
  });

  test('rooms on one connection', async () => {
    const { url } = await startApp();
    const [maker, client] = await times(2, () => stockClient(url));
    const [extra, ...rooms] = await times(51, () => maker.create({ game: 'kalah' }));
    const watch = ({ id }) => client.ask('room:join', { roomId: id, as: 'spectator' });
    const answers = await Promise.all([...rooms, extra, rooms[0]].map(watch));
    answers.push(await client.ask('room:match', { game: 'kalah' }));
    expect(failures(answers)).toMatchObject(Array(2).fill(limited('at most 50 rooms')));
    await client.must('room:leave', { roomId: rooms[0].id });
    expect(await watch(extra)).toMatchObject({ ok: true });
  });

  test('queued work, in which strangers do not crowd out a player', async () => {
    COUNTS.queuedPerSeat = 5;
    const { url } = await startApp();
    const [player, stranger] = await times(2, () => stockClient(url));
    const { id } = await player.create({ game: 'mario' });
    await player.sit(id);
    const [own] = await Promise.all([
      times(100, () => player.act(id, collect)),
      times(100, () => stranger.act(id, collect)),
    ]);
    expect(failures(own.slice(0, 5))).toEqual([]);
    expect(failures(own)[0]).toMatchObject(limited('More than 5 requests are waiting'));
  });

  test('bytes: a full room still answers resent actions and readers', async () => {
    COUNTS.bytesPerLog = 750;
    const { url } = await startApp();
    const client = await stockClient(url);
    const { id } = await client.create({ game: 'mario' });
    await client.sit(id);
    await client.act(id, collect, { id: 'last' });
    expect(await client.act(id, collect)).toEqual({
      ok: false,
      error: limited('at most 750 bytes'),
    });
    expect(await client.act(id, collect, { id: 'last' })).toEqual({ ok: true, seq: 2 });
    expect(await client.sit(id)).toMatchObject({ seat: 0, room: { seq: 2 } });
  });

  test('filling the log of a quick match does not stop the matching', async () => {
    COUNTS.bytesPerLog = 7000;
    const { url } = await startApp();
    const [pest, ann, bo] = await times(3, () => stockClient(url));
    const { id: roomId } = (await pest.must('room:match', { game: 'kalah' })).room;
    for (let n = 0; n < 10; n++) {
      await pest.ask('room:leave', { roomId });
      await pest.ask('room:join', { roomId, as: 'player' });
    }
    await ann.must('room:match', { game: 'kalah' });
    const { room } = await bo.must('room:match', { game: 'kalah' });
    expect(room).toMatchObject({ status: 'playing', seq: 2 });
  });
});

test('rateLimit: false lifts the rates and counts', async () => {
  Object.values(RATES).forEach((rate) => (rate.count = 1));
  const { url } = await startApp({ rateLimit: false });
  const [client] = await times(2, () => stockClient(url));
  const seats = await times(60, async () =>
    client.sit((await client.create({ game: 'mario' })).id),
  );
  expect(seats).toHaveLength(60);
});

test.for([
  [false, '192.0.2.1', '192.0.2.2', 'one'],
  [true, '192.0.2.1', '192.0.2.2', 'two'],
  [true, '198.51.100.1, 192.0.2.1', '198.51.100.2, 192.0.2.1', 'one'],
  [2, '198.51.100.1, 192.0.2.1', '198.51.100.2, 192.0.2.1', 'two'],
  ['127.0.0.0/8', '192.0.2.1', '192.0.2.2', 'two'],
  ['10.0.0.0/8', '192.0.2.1', '192.0.2.2', 'one'],
  [true, '192.0.2.1:1000', '::ffff:192.0.2.1', 'one'],
  [true, '2001:db8::1', '[2001:db8::2]:1000', 'one'],
  [true, '2001:db8:0:1::1', '2001:db8:0:2::1', 'two'],
])('with trustProxy %s, %s and %s count as %s', async ([trustProxy, first, second, clients]) => {
  RATES.newRooms.count = RATES.httpRequests.count = 1;
  const { url } = await startApp({ trustProxy });
  const tryFrom = async (address) => [
    (await (await stockClient(url, from(address))).ask('room:create', { game: 'kalah' })).ok,
    (await fetch(`${url}/info`, { headers: from(address).extraHeaders })).ok,
  ];
  expect(await tryFrom(first)).toEqual([true, true]);
  expect(await tryFrom(second)).toEqual([clients === 'two', clients === 'two']);
});
