// Whether start-up, the lobby and loading a room slow down as stored rooms pile up.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from '../../server/index.js';
import { systemChance as chance } from '../../server/rooms/chance.js';
import { creationOf } from '../../server/store/records.js';
import { createRoom, planRoom } from '../../shared/room/create.js';
import { openDatabase } from '../../server/store/open.js';
import { kalah } from '../../shared/games/kalah/game.js';
import { mario } from '../../shared/games/mario/game.js';

const SIZES = [10_000, 100_000];
const BATCH = 5000;
const SAMPLES = { starts: 11, requests: 101 };
const LISTS = [
  '/api/rooms?live=true&limit=30',
  '/api/rooms?live=true&game=orchard',
  '/api/rooms',
  '/api/rooms?cursor=5000',
  '/api/rooms?game=orchard',
  '/api/rooms?status=finished',
  '/api/rooms?game=mario&status=playing',
];

/** A hard case: every room is listed and recent, and some filters match nothing at all. */
async function fill(file, count) {
  const games = new Map([kalah, mario].map((game) => [game.id, game]));
  const plans = [{ game: 'kalah' }, { game: 'kalah', open: true }, { game: 'mario' }].map(
    (request) => planRoom(games.get(request.game), { ...request, listed: true }),
  );
  const database = await openDatabase(file, 'server');
  const ids = [];
  while (ids.length < count) {
    const rooms = Array.from({ length: BATCH }, (_, n) =>
      createRoom(plans[n % 3], { now: Date.now(), chance }),
    );
    await database.write(rooms.map((room) => ({ create: creationOf(room, Infinity) })));
    ids.push(...tables.map(({ header }) => header.id));
  }
  await database.close();
  return { file, ids };
}

const start = ({ file }) => createServer({ database: file, logLevel: 'warn', rateLimit: false });

async function get(app, url) {
  const { statusCode } = await app.inject(url);
  if (statusCode !== 200) throw new Error(`${url} gave ${statusCode}.`);
}

/** Takes turns between the sizes, so that both meet the same noise. */
async function compare(name, stores, samples, task) {
  const timings = stores.map(() => []);
  for (let sample = 0; sample < samples; sample++) {
    for (const [index, store] of stores.entries()) {
      const started = performance.now();
      const cleanUp = await task(store, sample);
      timings[index].push(performance.now() - started);
      await cleanUp?.();
    }
  }
  const [few, many] = timings.map((all) => all.sort((a, b) => a - b)[samples >> 1]);
  console.log(`| ${name} | ${few.toFixed(2)} | ${many.toFixed(2)} | ${(many / few).toFixed(2)} |`);
}

const folder = mkdtempSync(join(tmpdir(), 'parlour-'));
try {
  const stores = [];
  for (const count of SIZES) stores.push(await fill(join(folder, `${count}.db`), count));
  console.log(
    `| Median, ms | ${SIZES.map((size) => `${size.toLocaleString('en')} rooms`).join(' | ')} | Ratio |\n|---|--:|--:|--:|`,
  );
  await compare('Start-up', stores, SAMPLES.starts, async (store) => {
    const app = await start(store);
    await app.listen({ port: 0, host: '127.0.0.1' });
    await get(app, '/api/rooms');
    return () => app.close();
  });

  for (const store of stores) store.app = await start(store);
  await compare('Loading a room', stores, SAMPLES.requests, ({ app, ids }, sample) =>
    get(app, `/api/rooms/${ids[Math.floor((sample / SAMPLES.requests) * ids.length)]}`),
  );
  for (const url of LISTS) {
    await compare(`\`${url}\``, stores, SAMPLES.requests, ({ app }) => get(app, url));
  }
  for (const { app } of stores) await app.close();
} finally {
  rmSync(folder, { recursive: true });
}
