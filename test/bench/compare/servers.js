import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const file = (path) => fileURLToPath(new URL(path, import.meta.url));
const peer = (name, ...args) => ({
  args: [file(`../peers/${name}-server.js`), ...args],
  client: `../peers/${name}-client.js`,
});

export const parlourIn = (checkout) => ({
  args: [join(checkout, 'dist/server/cli.js'), '--no-rate-limit'],
  client: '../peers/parlour-client.js',
});

export const SERVERS = {
  Parlour: parlourIn(file('../../..')),
  Colyseus: peer('colyseus'),
  'Colyseus, flush per turn': peer('colyseus', 'per-turn'),
  'boardgame.io': peer('boardgame'),
  ws: peer('ws'),
};

/** Whether the servers get core 0 and this process core 1. */
export const pinned =
  spawnSync('taskset', ['-a', '-p', '-c', '1', String(process.pid)]).status === 0;

export function installPeers() {
  const options = { cwd: file('../peers'), stdio: 'ignore' };
  if (spawnSync('npm', ['ls'], options).status !== 0)
    execFileSync('npm', ['ci', '--ignore-scripts'], options);
}

export async function startServer(name) {
  const { args, client } = SERVERS[name];
  const finder = createServer().listen(0, '127.0.0.1');
  await once(finder, 'listening');
  const { port } = finder.address();
  await once(finder.close(), 'close');

  const folder = mkdtempSync(join(tmpdir(), 'parlour-bench-'));
  const profile = process.env.PROFILE
    ? ['--cpu-prof', `--cpu-prof-dir=${process.env.PROFILE}`]
    : [];
  const node = [process.execPath, '--expose-gc', '--import', file('probe.js'), ...profile, ...args];
  const [command, ...rest] = pinned ? ['taskset', '-c', '0', ...node] : node;
  const child = spawn(command, rest, {
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    env: {
      PATH: process.env.PATH,
      NODE_ENV: 'production',
      HOST: '127.0.0.1',
      PORT: port,
      DATABASE_URL: join(folder, 'bench.db'),
    },
  });
  const exited = once(child, 'exit');
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => /listening|Parlour is at/.test(text) && resolve());
    void exited.then(() => reject(new Error(`${name} did not start.`)));
  });

  const ask = async (question) => {
    child.send(question);
    return (await once(child, 'message'))[0];
  };
  const { openRoom } = await import(client);
  const url = `http://127.0.0.1:${port}`;
  const clients = [];
  return {
    name,
    url,
    clients,
    openRoom: () => openRoom(url),
    /** In microseconds, over all threads. */
    cpu: () => ask('cpu'),
    memory: () => ask('memory'),
    async stop() {
      for (const each of clients) each.close();
      child.disconnect();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
