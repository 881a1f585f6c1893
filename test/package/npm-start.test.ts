import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startServer, temporaryFolder } from '../support/server.js';
import { CHECKOUT, Project, tool } from './project.js';

/** A checkout as `npm prune --omit=dev` leaves it: no tools, and a lockfile newer than the build. */
function prunedCheckout({ built = true } = {}) {
  const project = new Project(temporaryFolder());
  for (const file of ['package.json', 'package-lock.json', '.ci/build-if-stale.js']) {
    cpSync(join(CHECKOUT, file), join(project.folder, file));
  }
  if (built) symlinkSync(join(CHECKOUT, 'dist'), join(project.folder, 'dist'));
  return project;
}

/** Runs npm in a process group of its own. `closed` waits for all that shares its output. */
async function npm({ folder }, ...args) {
  const env = { PATH: process.env.PATH.replace(/[^:]*node_modules\/\.bin:/g, ''), PORT: '0' };
  const child = spawn('npm', args, { cwd: folder, env, detached: true });
  const run = { pid: child.pid, output: '', closed: false };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => (run.output += text));
  }
  run.code = once(child, 'close').then(([code]) => ((run.closed = true), code));
  onTestFinished(async () => {
    if (!run.closed) process.kill(-child.pid, 'SIGKILL');
    await run.code;
  });
  await vi.waitUntil(() => run.closed || run.output.includes('Parlour is at'), { timeout: 45_000 });
  return run;
}

/** SQLite removes this file as the last step of an orderly end. */
const journalOf = (database) => `${database}-wal`;

describe('without the tools that build it', () => {
  test('npm start serves the build', async () => {
    const { output } = await npm(prunedCheckout(), 'start');
    expect(output).toContain('Parlour is at');
    expect(output).not.toMatch(/Building|older/);
  });

  test('npm start says so when the build is older than the source', async () => {
    const project = prunedCheckout();
    project.write('server/new.ts', '');
    const tomorrow = new Date(Date.now() + 86_400_000);
    utimesSync(join(project.folder, 'server/new.ts'), tomorrow, tomorrow);
    const { output } = await npm(project, 'start');
    expect(output).toMatch(/older than its source.*npm ci --include=dev[^]*Parlour is at/);
  });

  test('npm start says what to do when there is no build', async () => {
    const run = await npm(prunedCheckout({ built: false }), 'start');
    expect(await run.code).toBe(1);
    expect(run.output).toMatch(/Parlour is not built.*run "npm ci --include=dev"/);
  });
});

describe('the server ends in good order', () => {
  test.for(['SIGINT', 'SIGTERM'])('however often %s comes', async (signal) => {
    const { run, database } = await startServer();
    while (run.child.kill(signal)) await new Promise(setImmediate);
    expect(await run.exited).toBe(0);
    expect(existsSync(journalOf(database))).toBe(false);
  });

  const START = ['start', '--ignore-scripts'];
  const NPX = ['exec', '--call', 'node dist/server/cli.js'];

  test.for([
    ['on Ctrl-C under npm start', START, (pid) => process.kill(-pid, 'SIGINT')],
    ['on SIGTERM to npm start alone', START, (pid) => process.kill(pid, 'SIGTERM')],
    ['on SIGTERM to npx alone', NPX, (pid) => process.kill(pid, 'SIGTERM')],
  ])('%s', async ([, args, stop]) => {
    const project = prunedCheckout();
    const run = await npm(project, ...args);
    const files = () => readdirSync(join(project.folder, 'data'));
    expect(files()).toContain(journalOf('parlour.db'));
    stop(run.pid);
    await expect.poll(() => run.closed).toBe(true);
    expect(files()).not.toContain(journalOf('parlour.db'));
  });
});

test('no script needs a POSIX shell', () => {
  const { scripts } = JSON.parse(new Project(CHECKOUT).read('package.json'));
  const isPortable = (command) => {
    const [program] = command.split(' ');
    const runsAnywhere = ['node', 'npm'].includes(program) || existsSync(tool(program));
    return runsAnywhere && !/[$'`;*|<>]/.test(command);
  };
  const commands = Object.values(scripts).flatMap((script) => script.split(' && '));
  expect(commands.filter((command) => !isPortable(command))).toEqual([]);
});
