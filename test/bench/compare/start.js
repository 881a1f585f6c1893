import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadDriver } from '../../../dist/server/store/sqlite/driver.js';
import { SERVERS } from './servers.js';

const PROBE = new URL('probe.js', import.meta.url).href;

/** Whether the servers get core 0 and this process core 1. */
export const pinned =
  spawnSync('taskset', ['-a', '-p', '-c', '1', String(process.pid)]).status === 0;

/**
 * Starts one of `SERVERS` on a new database. All settings are optional:
 * - `game`: `{ id, options, immutable }`, of a game that it hosts beside Kalah
 * - `limits`: `false` lifts Parlour's
 * - `countBytes`: makes `usage` count them
 * - `env`: more environment variables
 * - `variant`: tells its profile from those of the same server with other settings
 */
export async function startServer(name, settings = {}) {
  const { game, countBytes, variant } = settings;
  const { kind, command } = SERVERS[name];
  const { args, env } = command(settings);
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'parlour-bench-'));
  const database = join(folder, 'bench.db');

  const flags = ['--expose-gc', '--import', PROBE, ...profileFlags(name, variant)];
  const node = [process.execPath, ...flags, ...args];
  const [program, ...rest] = pinned ? ['taskset', '-c', '0', ...node] : node;
  const child = spawn(program, rest, {
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    env: {
      PATH: process.env.PATH,
      NODE_ENV: 'production',
      HOST: '127.0.0.1',
      PORT: port,
      DATABASE_URL: database,
      GAME: JSON.stringify(game),
      COUNT_BYTES: countBytes,
      ...env,
      ...settings.env,
    },
  });
  // A database grows to hundreds of megabytes, so a run that fails must not leave it behind.
  const removeFolder = () => rmSync(folder, { recursive: true });
  process.setMaxListeners(0).on('exit', removeFolder);
  const exited = once(child, 'exit');
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => /listening|Parlour is at/.test(text) && resolve());
    void exited.then(() => reject(new Error(`${name} did not start.`)));
  });

  const ask = async (question) => {
    child.send(question);
    return (await once(child, 'message'))[0];
  };
  // The peers' package is installed only when the benchmark starts.
  const { openRoom } = await import(`../peers/${kind}-client.js`);
  const url = `http://127.0.0.1:${port}`;
  const clients = [];
  const closeClients = () => clients.splice(0).forEach((client) => client.close());
  return {
    name,
    url,
    clients,
    closeClients,
    openRoom: (which = game) => openRoom(url, which),
    /**
     * So far: microseconds of `cpu` over all threads and of `loopCpu` on the event loop's, and
     * bytes `sent` on TCP connections and `stored` in the database.
     */
    usage: async () => ({
      ...(await ask('usage')),
      stored: countBytes && kind === 'parlour' ? await bytesInUse(database) : NaN,
    }),
    memory: () => ask('memory'),
    async stop() {
      closeClients();
      child.disconnect();
      await exited;
      process.off('exit', removeFolder);
      removeFolder();
    },
  };
}

async function freePort() {
  const finder = createServer().listen(0, '127.0.0.1');
  await once(finder, 'listening');
  const { port } = finder.address();
  await once(finder.close(), 'close');
  return port;
}

function profileFlags(...names) {
  if (!process.env.PROFILE) return [];
  const folder = names.join(' ').toLowerCase().match(/\w+/g).join('-');
  return ['--cpu-prof', `--cpu-prof-dir=${join(process.env.PROFILE, folder)}`];
}

/** Whole pages, so indexes and the space that rows leave over are counted too. */
async function bytesInUse(path) {
  const Database = await loadDriver();
  const connection = new Database(path);
  const pragma = (name) => connection.prepare(`PRAGMA ${name}`).all()[0][name];
  const bytes = (pragma('page_count') - pragma('freelist_count')) * pragma('page_size');
  connection.close();
  return bytes;
}
