import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import dns from 'node:dns';
import { once } from 'node:events';
import fs from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createServer } from '../../../server/index.js';
import { COUNTS, TIMES } from '../../../server/limits/limits.js';
import { http, stockClient } from '../../support/client.js';
import { heavy, heavyRoom, MB } from '../../support/heavy.js';
import { temporaryDatabase, temporaryFolder } from '../../support/server.js';
import { times } from '../../support/times.js';

/** More than the kernel takes for a connection that reads nothing. */
const HUGE = Buffer.alloc(32 * MB);

const original = structuredClone({ COUNTS, TIMES });
afterEach(() => {
  Object.assign(COUNTS, original.COUNTS);
  Object.assign(TIMES, original.TIMES);
  vi.restoreAllMocks();
});

/** A server with routes of a host's own, and a record of what it has taken on. */
async function start({ host = '127.0.0.1', ...options } = {}) {
  const seen = { sockets: [], requests: 0, answers: 0, views: 0 };
  const vast = { ...heavy, id: 'vast', view: ({ text }) => (seen.views++, text.repeat(16 * MB)) };
  const database = temporaryDatabase();
  const app = await createServer({
    database,
    games: [heavy, vast],
    logLevel: 'silent',
    ...options,
  });
  const gate = new EventTarget();
  app.get('/huge', () => (seen.answers++, HUGE));
  app.get('/held', () => once(gate, 'open').then(() => 'late'));
  app.all('/echo/:word', ({ params, body = '' }) => `<${params.word}${body}>`);
  await app.listen({ host, port: 0 });
  const { port } = app.server.address();

  const listeners = {
    'net.server.socket': ({ socket }) => seen.sockets.push(socket),
    'http.server.request.start': () => seen.requests++,
  };
  for (const [name, listener] of Object.entries(listeners)) subscribe(name, listener);
  onTestFinished(async () => {
    for (const [name, listener] of Object.entries(listeners)) unsubscribe(name, listener);
    for (const socket of seen.sockets) socket.destroy();
    await app.close();
  });

  const url = `http://127.0.0.1:${port}`;
  return {
    app,
    url,
    seen,
    open: () => gate.dispatchEvent(new Event('open')),
    /** Sends these requests in one go, and reads nothing. */
    send(requests, address = '127.0.0.1') {
      const socket = connect(port, address).on('error', () => {});
      onTestFinished(() => void socket.destroy());
      socket.write(requests);
      return socket;
    },
    unread: () =>
      seen.sockets.filter(({ destroyed, writableLength }) => !destroyed && writableLength),
    /** Gives the server many turns in which to do what it should not. */
    async settle() {
      for (let n = 0; n < 20; n++) await http(`${url}/health`);
    },
  };
}

const get = (path, count = 1, headers = '') =>
  `GET ${path} HTTP/1.1\r\nhost: parlour\r\n${headers}\r\n`.repeat(count);
const last = (path) => get(path, 1, 'connection: close\r\n');
const bytesIn = (sockets) => sockets.reduce((sum, { writableLength }) => sum + writableLength, 0);

describe('a connection that pipelines', () => {
  test('and reads nothing gets one answer made', async () => {
    const { url, seen, send, settle, unread } = await start();
    const id = await heavyRoom(url, [{ length: 1 }], 'vast');
    seen.views = 0;
    send(get('/huge', 5));
    send(get(`/api/rooms/${id}`, 5));
    await expect.poll(unread).toHaveLength(2);
    await settle();
    expect(seen).toMatchObject({ answers: 1, views: 1 });
  });

  test('has its Socket.IO polls wait their turn too', async () => {
    const { url, send, settle, unread } = await start();
    const handshake = `/socket.io/?EIO=4&transport=polling`;
    send(get('/huge') + get(handshake, 5));
    await expect.poll(unread).toHaveLength(1);
    await settle();
    expect(await (await fetch(`${url}/metrics`)).text()).toContain('\nparlour_connections 0\n');
  });

  test(
    'is read no further while its requests wait, and then gets every answer in order',
    { tags: 'slow' },
    async () => {
      const { seen, send, settle, open } = await start();
      const words = Array.from({ length: 6000 }, (_, n) => String(n));
      const post = `POST /echo/ HTTP/1.1\r\nhost: parlour\r\ncontent-type: text/plain\r\ncontent-length: 4\r\n\r\nbody`;
      const echoes = words.map((word) => get(`/echo/${word}`)).join('');
      const socket = send(
        get('/held') + echoes + post.replace('/echo/', '/echo/a') + last('/echo/z'),
      );
      await expect.poll(() => seen.requests).toBeGreaterThan(1);
      await settle();
      expect(seen.requests).toBeLessThan(3000);
      open();
      const answers = (await text(socket)).match(/late|(?<=<)\w+(?=>)/g);
      expect(answers).toEqual(['late', ...words, 'abody', 'z']);
    },
  );

  test.for(['/parlour.js', '/index.html'])('%s and hangs up leaves no file open', async (path) => {
    const page = temporaryFolder();
    fs.writeFileSync(join(page, 'index.html'), Buffer.alloc(MB));
    const { seen, send, settle } = await start({ page });
    const opened = vi.spyOn(fs.ReadStream.prototype, '_construct');
    const socket = send(get(path, 300));
    await once(socket, 'readable');
    await settle();
    socket.destroy();
    await expect.poll(() => seen.sockets[0].destroyed).toBe(true);
    await settle();
    expect(opened).toHaveBeenCalled();
    await expect.poll(() => opened.mock.contexts.filter(({ closed }) => !closed).length).toBe(0);
  });
});

describe('time', () => {
  test('a reader that has stopped is let go, and one that waits for its answer is not', async () => {
    TIMES.stalledMs = 50;
    const { seen, send, open } = await start();
    const waiting = send(last('/held'));
    await expect.poll(() => seen.requests).toBe(1);
    send(get('/huge'));
    await expect.poll(() => seen.sockets.map(({ destroyed }) => destroyed)).toEqual([false, true]);
    open();
    expect(await text(waiting)).toMatch(/late$/);
  });

  test('a slow reader may take longer than that over one answer', { tags: 'slow' }, async () => {
    TIMES.stalledMs = 1500;
    const { send } = await start();
    let bytes = 0;
    for await (const chunk of send(last('/huge'))) {
      const before = bytes;
      bytes += chunk.length;
      if (Math.floor(bytes / MB) > Math.floor(before / MB)) await setTimeout(125);
    }
    expect(bytes).toBeGreaterThan(HUGE.length);
  });
});

describe('one address', () => {
  test('has only so many rooms on their way, and its other requests wait', async () => {
    COUNTS.answersPerAddress = 2;
    const { url, seen, send, settle, unread } = await start({ trustProxy: true });
    const id = await heavyRoom(url, [{ length: 1 }], 'vast');
    seen.views = 0;
    const from = 'x-forwarded-for: 192.0.2.1\r\n';
    const greedy = await times(5, () => send(get(`/api/rooms/${id}`, 1, from)));
    await expect.poll(() => unread().length).toBeGreaterThan(1);
    const patient = send(get('/api/rooms', 1, `${from}connection: close\r\n`));
    await settle();
    expect(seen.views).toBe(2);
    expect((await http(`${url}/api/rooms`)).status).toBe(200);
    for (const socket of greedy) socket.destroy();
    expect(await text(patient)).toMatch(/^HTTP\/1.1 200/);
  });

  test('leaves only so much unread on all its connections, of any kind', async () => {
    COUNTS.unreadBytesPerAddress = 40 * MB;
    const { url, seen, send, settle, unread } = await start();
    const client = await stockClient(url);
    client.socket.io.engine.transport.ws.pause();
    // Not a join: the presence that follows it would drop this reader by itself.
    client.socket.emit('room:create', { game: 'vast', options: { length: 2 } }, () => {});
    await expect.poll(unread).toHaveLength(1);
    await times(3, () => send(get('/huge')));
    await expect.poll(() => seen.answers).toBe(3);
    await settle();
    expect(unread()).toHaveLength(1);
  });

  test('has only so many pipelined requests waiting', async () => {
    COUNTS.pipelinedPerAddress = 15;
    const { seen, send, open } = await start();
    const requests = get('/held') + get('/echo/a', 9) + last('/echo/z');
    const kept = send(requests);
    await expect.poll(() => seen.requests).toBe(11);
    await once(send(requests).resume(), 'close');
    expect(seen.sockets[0].destroyed).toBe(false);
    open();
    expect(await text(kept)).toMatch(/<z>$/);
  });

  test('has its limits on the second listener of "localhost" too', async () => {
    COUNTS.tcpPerAddress = 2;
    const { lookup } = dns;
    const both = [{ address: '127.0.0.1' }, { address: '::1' }];
    vi.spyOn(dns, 'lookup').mockImplementation((host, options, done) =>
      host === 'localhost' && options.all ? done(null, both) : lookup(host, options, done),
    );
    const { app, seen, send } = await start({ host: 'localhost' });
    const second = both.find(({ address }) => address !== app.server.address().address).address;
    const poll = send(get('/socket.io/?EIO=4&transport=polling'), second);
    expect(String(await once(poll, 'data'))).toContain('"sid"');
    await times(2, () => send('', second));
    await expect
      .poll(() => seen.sockets.map(({ destroyed }) => destroyed))
      .toEqual([false, false, true]);
    expect(seen.sockets[0].server).toMatchObject({
      headersTimeout: 30_000,
      requestTimeout: 30_000,
    });
  });

  test('is not held up by requests that are injected', async () => {
    const { app } = await start();
    const answers = await times(40, () => app.inject('/api/rooms'));
    expect(answers.filter(({ statusCode }) => statusCode === 200)).toHaveLength(40);
  });
});

test.for([
  ['room:join', ['websocket']],
  ['room:mine', ['websocket']],
  ['room:create', ['websocket']],
  ['room:join', ['polling', 'websocket']],
])('%s by %j is answered as fast as it is read', { tags: 'slow' }, async ([name, transports]) => {
  const { url, settle, unread } = await start();
  const { socket, create, sit, ask } = await stockClient(url, { transports });
  const creation = { game: 'heavy', options: { length: MB } };
  const { id: roomId } = await create(creation);
  const payload = name === 'room:create' ? creation : { roomId, as: 'player' };
  await sit(roomId);
  await expect.poll(() => socket.io.engine.transport.name).toBe('websocket');
  const { ws } = socket.io.engine.transport;
  ws.pause();
  const answers = times(40, async () => (await ask(name, payload)).ok);
  await expect.poll(unread).toHaveLength(1);
  await settle();
  expect(bytesIn(unread())).toBeLessThan(2 * MB);
  ws.resume();
  expect(await answers).toEqual(Array(40).fill(true));
});
