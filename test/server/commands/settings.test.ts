import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { pathOrUrl } from '../../../server/commands/flags.js';
import { serveCommand } from '../../../server/commands/serve.js';
import { http } from '../../support/client.js';
import { runCli, temporaryFolder } from '../../support/server.js';

const VARIABLES = ['HOST', 'PORT', 'DATABASE_URL', 'REDIS_URL', 'PUBLIC_URL', 'LOG_LEVEL'];
const FLAGS = ['--host', '--database', '--redis', '--public-url', '--log-level', '--page'];

const allSetTo = (value) => Object.fromEntries(VARIABLES.map((name) => [name, value]));

async function serve(args, env, cwd = temporaryFolder()) {
  const run = runCli(args, { cwd, env });
  const started = () => /Only this machine|Other machines/.test(run.output);
  await vi.waitUntil(() => started() || run.child.exitCode !== null, { timeout: 45_000 });
  expect(run.output).toContain('Parlour is at');
  return { output: run.output, url: /Parlour is at (http.*?)\/"/.exec(run.output)[1] };
}

test.for(['', ' \t'])('a variable set to %j is unset, in every command', async (blank) => {
  const [cwd, env] = [temporaryFolder(), allSetTo(blank)];
  const { output } = await serve(['--port=0'], env, cwd);
  expect(output).toContain('Only this machine can connect');
  expect(existsSync(join(cwd, 'data/parlour.db'))).toBe(true);

  const [backup, deletion] = ['backup', 'delete'].map((name) => runCli([name, 'x'], { cwd, env }));
  await Promise.all([backup.exited, deletion.exited]);
  expect(backup.output).toBe('Backed up data/parlour.db to x.\n');
  expect(deletion.output).toContain('There is no room "x"');
});

test('a blank PORT is the default port', () => {
  const port = serveCommand.options.find(({ envVar }) => envVar === 'PORT');
  expect(port.parseArg('')).toBe(8080);
});

test('a blank flag stands for the default', async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'index.html'), 'Private');
  const { output, url } = await serve(
    ['--port=0', ...FLAGS.flatMap((flag) => [flag, ''])],
    {},
    cwd,
  );
  expect(output).toContain('Only this machine can connect');
  expect(await (await fetch(url)).text()).toContain('Parlour');
});

test('stray spaces and capitals make no difference', async () => {
  const cwd = temporaryFolder();
  const env = {
    HOST: ' LocalHost ',
    PORT: ' 0\r',
    DATABASE_URL: ' My Games.db ',
    PUBLIC_URL: ' HTTPS://Games.Example/Play ',
    LOG_LEVEL: 'INFO ',
  };
  const { output, url } = await serve(['--games= Kalah, ORCHARD,', '--trust-proxy= 2'], env, cwd);
  expect(url).toMatch('http://localhost:');
  expect(output).toContain('https://games.example/Play/');
  expect(existsSync(join(cwd, 'My Games.db'))).toBe(true);
  expect((await http(`${url}/info`)).body.games).toEqual(['kalah', 'orchard']);
});

test('a URL’s scheme is lowered, and its password is not', () => {
  expect(pathOrUrl('REDISS://:Secret@cache')).toBe('rediss://:Secret@cache');
});

test.for([
  ['LOG_LEVEL', 'loud', 'Allowed choices are debug, info, warn, error, silent.'],
  ['PORT', '80 80', 'Use a whole number from 0 to 65535.'],
])('a bad %s is refused by name', async ([name, value, advice]) => {
  const run = runCli([], { cwd: temporaryFolder(), env: { [name]: value } });
  expect(await run.exited).toBe(1);
  expect(run.output).toContain(`from env '${name}' is invalid. ${advice}`);
});
