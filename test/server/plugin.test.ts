import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import serveFiles from '@fastify/static';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import Fastify from 'fastify';
import { Server } from 'socket.io';
import { expect, onTestFinished, test } from 'vitest';
import { parlour } from '../../server/index.js';
import { kalah } from '../../shared/index.js';
import { http, sowing, stockClient } from '../support/client.js';
import { sdk } from '../support/sdk.js';
import { temporaryDatabase, temporaryFolder } from '../support/server.js';

async function site(build, settings) {
  const app = Fastify(settings);
  onTestFinished(() => app.close());
  const database = temporaryDatabase();
  await build(app, (options) => app.register(parlour, { prefix: '/play', database, ...options }));
  return { app, database, url: await app.listen({ host: '127.0.0.1', port: 0 }) };
}

const asBrowser = (url) => fetch(url, { headers: { accept: 'text/html' } });

test.for([
  ['/play', '/play', {}],
  ['games/play/', '/games/play', { routerOptions: { ignoreTrailingSlash: true } }],
  [undefined, '', {}],
])('everything is served under the prefix %s', async ([prefix, path, settings]) => {
  const { url, app } = await site((_app, addParlour) => addParlour({ prefix }), settings);
  const root = url + path;
  const client = sdk(root);
  const room = await client.join((await client.create({ game: 'kalah', open: true })).id, {
    as: 'player',
  });
  expect(await room.act(sowing(0))).toBe(1);
  expect(await room.history()).toHaveLength(2);
  expect((await app.parlour.read(room.id)).seq).toBe(1);
  await stockClient(url, { path: `${path}/socket.io`, transports: ['polling'] });
  expect((await http(`${root}/api/boards`, 'POST')).status).toBe(200);
  expect((await fetch(`${root}/parlour.js`)).status).toBe(200);
  expect((await http(`${root}/openapi.json`)).body.paths).toHaveProperty([`${path}/api/rooms`]);
  expect((await http(`${root}/api/rooms`, 'POST', { game: 'x'.repeat(20_000) })).status).toBe(413);

  for (const page of ['?a=b', '/', `/rooms/${room.id}`]) {
    const answer = await asBrowser(root + page);
    const [, base] = /<base href="(.*?)"/.exec(await answer.text());
    expect(new URL(base, answer.url).href).toBe(`${root}/`);
    expect(answer.url.includes('?a=b')).toBe(page === '?a=b');
  }
  const lost = await asBrowser(`${root}/no/such/page`);
  expect([lost.status, /<base href="..\/..\/"/.test(await lost.text())]).toEqual([
    404,
    path !== '',
  ]);
});

test('a page of the host’s own is served there too, also in a scope that has a prefix', async () => {
  const page = temporaryFolder();
  writeFileSync(join(page, 'index.html'), 'Our page');
  const options = { prefix: '/play', page, database: temporaryDatabase() };
  const { url } = await site((app) =>
    app.register(async (club) => void (await club.register(parlour, options)), { prefix: '/club' }),
  );
  for (const [path, to] of [
    ['', '/'],
    ['/rooms/abc', '/?room=abc'],
  ]) {
    const answer = await asBrowser(`${url}/club/play${path}`);
    expect([answer.url, await answer.text()]).toEqual([`${url}/club/play${to}`, 'Our page']);
  }
  expect((await sdk(`${url}/club/play`).create({ game: 'kalah' })).seq).toBe(0);
});

test('the host’s routes answer exactly as they do without Parlour', { tags: 'slow' }, async () => {
  const root = temporaryFolder();
  writeFileSync(join(root, 'index.html'), 'Welcome');
  const build = async (app, addParlour) => {
    app.setErrorHandler(({ message }, _request, reply) => reply.code(418).send({ oops: message }));
    app.setNotFoundHandler((_request, reply) => reply.code(404).send('Lost'));
    app.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) =>
      done(null, body),
    );
    await app.register(cors, { origin: 'https://own.example' });
    await app.register(helmet);
    await app.register(swagger, { openapi: {} });
    await app.register(serveFiles, { root });
    app.get('/before', () => 'before');
    await addParlour();
    app.get('/docs', () => app.swagger());
    app.get('/playful', () => Promise.reject(new Error('Spilt.')));
    app.post('/api/rooms', ({ body }) => ({ length: body.length }));
  };
  const sites = [await site(build), await site((app) => build(app, () => undefined))];
  const headers = { origin: 'https://other.example', 'access-control-request-method': 'POST' };
  const paths = [
    '/',
    '/before',
    '/docs',
    '/playful',
    '/nothing',
    '/health',
    '/socket.io/?EIO=4&transport=polling',
  ];
  for (const [path, init] of [
    ...paths.map((path) => [path]),
    ['/api/rooms', { method: 'POST', body: 'x'.repeat(100_000) }],
    ['/api/rooms', { method: 'OPTIONS' }],
  ]) {
    const [withIt, without] = await Promise.all(
      sites.map(async ({ url }) => {
        const answer = await fetch(url + path, { headers, ...init });
        const fields = [...answer.headers].filter(([name]) => name !== 'date');
        return [path, answer.status, fields, await answer.text()];
      }),
    );
    expect(withIt).toEqual(without);
  }

  const play = `${sites[0].url}/play`;
  expect(await (await asBrowser(`${play}/`)).text()).toContain('<title>Parlour</title>');
  expect((await http(`${play}/api/rooms/nope`)).body.error.code).toBe('NOT_FOUND');
  expect((await http(`${play}/api/boards`, 'POST')).status).toBe(200);
  expect(
    (await fetch(`${play}/info`, { headers })).headers.get('access-control-allow-origin'),
  ).toBe('*');
  await stockClient(sites[0].url, { path: '/play/socket.io', transports: ['polling'] });
});

test('the host’s own WebSockets work beside Parlour’s', async () => {
  const echo = async (app) => {
    await app.register(websocket);
    app.get('/echo', { websocket: true }, (socket) =>
      socket.on('message', (data) => socket.send(data)),
    );
  };
  for (const hostFirst of [true, false]) {
    const { url, app } = await site(async (app, addParlour) => {
      for (const add of hostFirst ? [echo, addParlour] : [addParlour, echo])
        await add(add === echo ? app : {});
    });
    const ann = await stockClient(url, { path: '/play/socket.io' });
    const own = new app.websocketServer.options.WebSocket(`${url}/echo`);
    await once(own, 'open');
    own.send('hello');
    expect(String((await once(own, 'message'))[0])).toBe('hello');
    own.close();
    expect((await ann.create({ game: 'kalah' })).seq).toBe(0);
  }

  const { url, app } = await site((_app, addParlour) => addParlour());
  const io = new Server(app.server);
  io.on('connection', (socket) => socket.on('whose', (_, answer) => answer('the host’s')));
  const [theirs, ours] = [
    await stockClient(url),
    await stockClient(url, { path: '/play/socket.io' }),
  ];
  expect(await theirs.ask('whose', {})).toBe('the host’s');
  expect((await ours.create({ game: 'kalah' })).seq).toBe(0);
  theirs.socket.disconnect();
});

test('a request that only offers an upgrade is served, with its body', async () => {
  const { url } = await site(async (app, addParlour) => {
    await addParlour();
    app.post('/echo', ({ body }) => body);
  });
  const headers = { connection: 'Upgrade', upgrade: 'h2c', 'content-type': 'application/json' };
  const post = async (path, body) => {
    const asked = request(url + path, { method: 'POST', headers }).end(JSON.stringify(body));
    return json((await once(asked, 'response'))[0]);
  };
  const long = { text: 'é'.repeat(200_000) };
  expect(await post('/echo', long)).toEqual(long);
  expect(await post('/play/api/rooms', { game: 'kalah' })).toHaveProperty('room');
});

test('it logs through the host’s logger, and closing the app lets go of everything', async () => {
  const lines = [];
  const logger = { level: 'error', stream: { write: (line) => lines.push(JSON.parse(line).msg) } };
  const games = [{ ...kalah, act: () => JSON.parse('') }];
  const { url, app, database } = await site((_app, addParlour) => addParlour({ games }), {
    logger,
  });
  const clients = await Promise.all(
    ['websocket', 'polling'].map((way) =>
      stockClient(url, { path: '/play/socket.io', transports: [way] }),
    ),
  );
  const { id } = await clients[0].create({ game: 'kalah', open: true });
  await clients[0].act(id, sowing(0));
  expect(lines).toEqual(['A game or the server threw']);

  await app.close();
  await expect.poll(() => clients.map(({ socket }) => socket.connected)).toEqual([false, false]);
  const next = await site((_app, addParlour) => addParlour({ database }));
  expect((await next.app.parlour.read(id)).id).toBe(id);
});

test('a start that fails leaves the database free', async () => {
  const database = temporaryDatabase();
  const clash = site(async (app, addParlour) => {
    app.get('/play/health', () => 'ours');
    await addParlour({ database });
  });
  await expect(clash).rejects.toThrow('already declared');
  await site((_app, addParlour) => addParlour({ database }));
});

test('a misspelt hook is refused by name', async () => {
  const started = site((_app, addParlour) => addParlour({ authorize: () => false }));
  await expect(started).rejects.toThrow('Parlour has no option "authorize".');
});

test('a host’s hook that refuses gets a fitting code on the API, and their own handler on the page', async () => {
  const lines = [];
  const logger = { stream: { write: (line) => lines.push(line) } };
  const { url } = await site(
    async (app, addParlour) => {
      app.setErrorHandler((_error, _request, reply) => reply.redirect('/login'));
      app.addHook('onRequest', async ({ query: { status } }, reply) => {
        if (status === '429') reply.header('retry-after', 3);
        if (status) throw Object.assign(new Error('No.'), { statusCode: Number(status) });
      });
      await addParlour();
    },
    { logger },
  );
  const errorFor = async (status) =>
    (await http(`${url}/play/api/rooms?status=${status}`)).body.error;
  expect(await Promise.all([401, 403, 429, 503].map(errorFor))).toMatchObject([
    { code: 'UNAUTHENTICATED' },
    { code: 'FORBIDDEN' },
    { code: 'RATE_LIMITED', retryAfterMs: 3000 },
    { code: 'UNAVAILABLE' },
  ]);
  const page = await fetch(`${url}/play/?status=401`, { redirect: 'manual' });
  expect(page.headers.get('location')).toBe('/login');

  // A session's id stands for its user.
  await stockClient(url, { path: '/play/socket.io', transports: ['polling'] });
  expect(lines.join()).toContain('/play/api/rooms');
  expect(lines.join()).not.toContain('sid=');
});
