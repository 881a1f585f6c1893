import { mkdirSync, symlinkSync, utimesSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Fastify from 'fastify';
import { expect, onTestFinished, test } from 'vitest';
import { loadGame } from '../../server/games/load-games.js';
import { parlour } from '../../server/index.js';
import { defineGame, z } from '../../shared/index.js';
import { connect } from '../../client/sdk/index.js';
import { Project } from '../package/project.js';
import { startApp } from '../support/app.js';
import { temporaryDatabase, temporaryFolder } from '../support/server.js';

const rules = {
  id: 'relay',
  title: ' The Relay ',
  action: z.null(),
  seats: () => 3,
  setup: () => ({ moves: 0 }),
  act: ({ moves }) => ({ state: { moves: moves + 1 } }),
  turn: ({ moves }) => moves,
  finished: ({ moves }) => moves === 2,
};
const game = defineGame(rules);

function folderWith(files) {
  const project = new Project(temporaryFolder());
  for (const [name, text] of Object.entries({ 'page/index.js': 'view', ...files })) {
    project.write(name, text);
  }
  const path = (name) => join(project.folder, name);
  return { project, path, page: pathToFileURL(path('page/')) };
}

/** Unlike `fetch`, this leaves the dots in a path as they are. */
const statusOf = (url, path) =>
  new Promise((resolve) => get(url, { path }, (response) => resolve(response.resume().statusCode)));

const detailsAt = async (url) => (await (await fetch(`${url}/info`)).json()).gameDetails[0];

test('a game’s page is served under a prefix, and nothing hidden or outside it is', async () => {
  const { path, page } = folderWith({
    'page/art/a b.svg': '<svg/>',
    'page/.env': 'secret',
    'page/.git/config': 'secret',
    'outside/index.html': 'secret',
  });
  symlinkSync(path('outside'), path('page/out'));
  symlinkSync(path('outside/index.html'), path('page/index.html'));
  symlinkSync(path('outside/index.html'), path('page/index.css'));
  symlinkSync(path('page/.env'), path('page/env'));
  symlinkSync(path('page/index.js'), path('page/alias.js'));
  symlinkSync(path('page/loop'), path('page/loop'));
  const app = Fastify();
  onTestFinished(() => app.close());
  const games = [{ game, page }];
  await app.register(parlour, { prefix: '/play', games, database: temporaryDatabase() });
  const url = await app.listen({ host: '127.0.0.1', port: 0 });

  expect(await detailsAt(`${url}/play`)).toMatchObject({
    title: 'The Relay',
    page: { css: false, solo: false },
  });
  for (const file of ['index.js', 'alias.js', 'art/a%20b.svg']) {
    expect(await statusOf(url, `/play/games/relay/${file}`), file).toBe(200);
  }
  const kept = ['', '.env', '.git/config', 'env', 'out', 'out/', 'out/index.html', 'index.css'];
  const odd = ['loop', 'art', 'index.js/x', 'index.js%00', 'x'.repeat(300)];
  const upwards = ['..', '%2e%2e', 'art/../..'].map((up) => `${up}/outside/index.html`);
  for (const file of [...kept, ...odd, ...upwards]) {
    expect([400, 403, 404], file).toContain(await statusOf(url, `/play/games/relay/${file}`));
  }
});

test('a changed file is fetched anew, even with its old size and time', async () => {
  const { project, path, page } = folderWith({ 'page/parts/board.js': 'old' });
  async function start() {
    utimesSync(path('page/parts/board.js'), 0, 0);
    const { url } = await startApp({ games: [{ game, page }] });
    const read = (headers) => fetch(`${url}/games/relay/parts/board.js`, { headers });
    return { read, fingerprint: (await detailsAt(url)).page.fingerprint };
  }
  const first = await start();
  const { headers } = await first.read();
  expect(headers.get('cache-control')).toBe('no-cache');
  const cached = { 'if-none-match': headers.get('etag') };

  const same = await start();
  expect(same.fingerprint).toBe(first.fingerprint);
  expect((await same.read(cached)).status).toBe(304);

  project.write('page/parts/board.js', 'new');
  const changed = await start();
  expect(changed.fingerprint).not.toBe(first.fingerprint);
  expect(await (await changed.read(cached)).text()).toBe('new');
});

test('the files of the site’s own page win', async () => {
  const { path, page } = folderWith({
    'page/index.css': 'the game’s',
    'site/index.html': '',
    'site/games/relay/index.css': 'the site’s',
  });
  const { url } = await startApp({ games: [{ game, page }], page: path('site') });
  const read = async (file) => (await fetch(`${url}/games/relay/${file}`)).text();
  expect([await read('index.css'), await read('index.js')]).toEqual(['the site’s', 'view']);
});

test('a folder that is missing, lacks index.js or holds the database stops the start', async () => {
  const { path, page } = folderWith({});
  mkdirSync(path('empty'));
  symlinkSync(path('page'), path('link'));
  const start = (page, database) => startApp({ games: [{ game, page }], database });
  await expect(start(pathToFileURL(path('gone')))).rejects.toThrow(/"relay": there is no folder/);
  await expect(start(pathToFileURL(path('empty')))).rejects.toThrow('with an index.js');
  for (const database of ['page/games.db', 'link/data/games.db']) {
    await expect(start(page, path(database))).rejects.toThrow('the database is in it');
  }
  await expect(startApp({ games: [{ ...game, title: ' ' }] })).rejects.toThrow('"title" must be');
});

test.each([`'./page/'`, `new URL('https://example.com/')`])(
  'a module’s page of %s means nothing to Parlour',
  async (value) => {
    const shared = new URL('../../shared/index.ts', import.meta.url);
    const { path } = folderWith({
      'game.js': `export { orchard as default } from '${shared}'; export const page = ${value};`,
    });
    const { url } = await startApp({ games: [await loadGame(path('game.js'))] });
    expect(await detailsAt(url)).not.toHaveProperty('page');
  },
);

test.each([
  ['everyone', game, [[0], [1], []], [[0], [1], []]],
  [
    'only its player, in a game with secrets',
    defineGame({ ...rules, view: () => null }),
    [[], [1], []],
    [[], [], []],
  ],
])('a game with a page tells the turn to %s', async (_whom, game, ofSeat1, ofSpectator) => {
  const { url } = await startApp({ games: [{ game, page: folderWith({}).page }] });
  const clients = [0, 1, 2].map(() => connect(url));
  onTestFinished(() => clients.forEach((client) => client.close()));
  const { id } = await clients[0].create({ game: 'relay' });
  const rooms = [];
  for (const client of clients) rooms.push(await client.join(id, { as: 'player' }));
  const [first, second] = rooms;

  for (const [moves, turn] of ofSeat1.entries()) {
    await expect.poll(() => second.seq).toBe(3 + moves);
    expect(second.snapshot.turn).toEqual(turn);
    const { room } = await (await fetch(`${url}/api/rooms/${id}`)).json();
    expect(room.turn).toEqual(ofSpectator[moves]);
    if (moves < 2) await first.act(null);
  }
  const { updates } = await (await fetch(`${url}/api/rooms/${id}/updates?after=2`)).json();
  expect(updates.map(({ turn }) => turn)).toEqual(ofSpectator);
});

test('a move after which `turn` throws is not stored, so the room stays readable', async () => {
  const turn = ({ moves }) => (moves === 0 ? 0 : undefined.seat);
  const games = [{ game: defineGame({ ...rules, turn }), page: folderWith({}).page }];
  const { url } = await startApp({ games });
  const client = connect(url);
  onTestFinished(client.close);
  const { id } = await client.create({ game: 'relay', open: true });

  const room = await client.join(id, { as: 'player' });
  await expect(room.act(null)).rejects.toMatchObject({ code: 'INTERNAL' });
  const stored = await (await fetch(`${url}/api/rooms/${id}`)).json();
  expect(stored.room).toMatchObject({ state: { moves: 0 }, turn: [0] });
});

test('a site’s page may not lead to the database, whichever way either is named', async () => {
  const { path } = folderWith({ 'site/index.html': '', 'volume/games.db': '' });
  symlinkSync(path('site'), path('current'));
  symlinkSync(path('volume'), path('site/data'));
  for (const [page, database] of [
    ['current', 'site/data/games.db'],
    ['site', 'current/data/games.db'],
  ]) {
    const started = startApp({ page: path(page), database: path(database) });
    await expect(started, page).rejects.toThrow('the database is in it');
  }
});
