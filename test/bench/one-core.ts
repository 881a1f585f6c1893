import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../../dist/server/cli.js', import.meta.url));
const WEBSOCKET_OVERHEAD_BYTES = 5;

async function listeningAt(server) {
  let output = '';
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    const url = /Parlour is at (http:\/\/[\d.]+:\d+)/.exec((output += chunk))?.[1];
    if (url) return url;
  }
  throw new Error(`The server did not start: ${output}`);
}

/** A SQLite server that is held to the last core, and this process to the others. Call `stop`. */
export async function startOnOneCore() {
  const lastCore = availableParallelism() - 1;
  const folder = mkdtempSync(join(tmpdir(), 'parlour-'));
  const database = join(folder, 'parlour.db');
  const flags = ['--host=127.0.0.1', '--port=0', `--database=${database}`, '--no-rate-limit'];
  const server = spawn('taskset', ['-c', String(lastCore), process.execPath, CLI, ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(server, 'spawn').catch(() => {
    throw new Error('This benchmark needs taskset (Linux) to hold the server to one core.');
  });
  process.once('exit', () => server.kill());
  const closed = once(server, 'close');
  const url = await listeningAt(server);
  server.stdout.resume();
  if (lastCore > 0) execFileSync('taskset', ['-apc', `0-${lastCore - 1}`, String(process.pid)]);
  return {
    url,
    database,
    async cpuSeconds() {
      const metrics = await (await fetch(`${url}/metrics`)).text();
      return Number(/^process_cpu_seconds_total (.+)$/m.exec(metrics)[1]);
    },
    async stop() {
      server.kill();
      await closed;
      rmSync(folder, { recursive: true });
    },
  };
}

/** Calls back with the size on the wire of each packet that a Socket.IO client gets. */
export function onBytes(socket, listener) {
  socket.io.engine.on('packet', ({ data = '' }) => {
    listener(Buffer.byteLength(data) + WEBSOCKET_OVERHEAD_BYTES);
  });
}
