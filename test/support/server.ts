import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/server/cli.js', import.meta.url));

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export const temporaryDatabase = () => join(temporaryFolder(), 'parlour.db');

/** Below those that systems hand out, so that it stays free while a server starts or restarts. */
export async function freePort() {
  const port = randomInt(20_000, 32_768);
  const probe = createServer().listen(port, '127.0.0.1');
  try {
    await once(probe, 'listening');
  } catch (error) {
    if (error.code === 'EADDRINUSE') return freePort();
    throw error;
  }
  await once(probe.close(), 'close');
  return port;
}

/** Runs the built command, or another `program` with its flags. The process ends with the test at the latest. */
export function runCli(args, { program = CLI, ...options } = {}) {
  const child = spawn(process.execPath, [program, ...args], options);
  const run = { child, output: '', exited: once(child, 'close').then(([code]) => code) };
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => (run.output += text));
  }
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await run.exited;
  });
  return run;
}

/** A real server process on a free port, which can be stopped and started again. */
export async function startServer({ args = [], database = temporaryDatabase(), ...options } = {}) {
  const port = await freePort();
  const server = {
    port,
    database,
    url: `http://127.0.0.1:${port}`,
    run: null,
    async start() {
      const run = runCli(
        ['--host=127.0.0.1', `--port=${port}`, `--database=${database}`, ...args],
        options,
      );
      server.run = run;
      const listening = () => run.output.includes('Parlour is at');
      await vi.waitUntil(() => listening() || run.child.exitCode !== null, {
        timeout: 45_000,
        interval: 10,
      });
      if (!listening()) throw new Error(`The server did not start: ${run.output}`);
    },
    stop(signal = 'SIGKILL') {
      server.run.child.kill(signal);
      return server.run.exited;
    },
  };
  await server.start();
  return server;
}
