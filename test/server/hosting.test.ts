import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { defineGame, z } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { http, stockClient } from '../support/client.js';
import { runCli, startServer, temporaryFolder } from '../support/server.js';

const SHARED = new URL('../../dist/shared/index.js', import.meta.url).href;

const RULES = `import { defineGame, z } from '${SHARED}';
const rules = {
  id: 'count',
  options: z.object({}),
  action: z.object({ add: z.int() }),
  seats: () => 2,
  setup: () => ({ total: 0, turn: 0 }),
  act: ({ total, turn }, { add }) => ({ state: { total: total + add, turn: 1 - turn } }),
  finished: ({ total }) => total > 20,
  turn: ({ turn }) => turn,
};
`;

const WITH_BOT = `${RULES}export default rules; export const bot = () => ({ add: 7 });`;

const toCommonJs = (source) =>
  ts.transpile(source.replace(SHARED, fileURLToPath(SHARED)), { module: ts.ModuleKind.CommonJS });

function write(name, text, folder = temporaryFolder()) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

describe('--game', { tags: 'slow' }, () => {
  test.each([
    ['an ES module', 'a.mjs', WITH_BOT],
    ['CommonJS from a compiler', 'a.cjs', toCommonJs(WITH_BOT)],
    [
      'CommonJS whose exports only running it shows',
      'a.cjs',
      `${toCommonJs(RULES)}module.exports = Object.assign({}, { default: rules, bot: () => ({ add: 7 }) });`,
    ],
  ])('hosts %s beside the other games, with its bot', async (_kind, name, text) => {
    const files = [
      write('b #2.mjs', `${RULES}export default defineGame({ ...rules, id: 'other' });`),
      write(name, text),
      write('c.cjs', toCommonJs(`${RULES}module.exports = defineGame({ ...rules, id: 'bare' });`)),
    ];
    const { url } = await startServer({ args: files.flatMap((file) => ['--game', file]) });
    const { games } = (await http(`${url}/info`)).body;
    expect(games).toEqual(expect.arrayContaining(['count', 'other', 'bare', 'kalah']));

    const ann = await stockClient(url);
    const { id } = await ann.create({ game: 'count', bots: { 1: 'easy' } });
    await ann.sit(id);
    await ann.act(id, { add: 1 });
    await expect.poll(() => ann.updates.at(-1)?.state).toEqual({ total: 8, turn: 0 });
  });

  test.each([
    ['a missing file', null, 'there is no such file'],
    ['a syntax error', '\n\nexport default {{', 'loading it fails at line 3 with SyntaxError'],
    ['a throw', '\nthrow new Error("Oh no.");', 'loading it fails at line 2 with Error: Oh no.'],
    ['a missing import', 'import "./gone.mjs";', 'Cannot find module'],
    ['no default export', `${RULES}export { rules };`, 'it has no default export'],
    ['a bad member', `${RULES}export default { ...rules, act: 1 };`, '"act" must be a function'],
    ['a bad bot', `${RULES}export default rules; export const bot = 1;`, '"bot" is no function'],
  ])('refuses %s in one sentence', async (_name, text, reason) => {
    const file = text === null ? join(temporaryFolder(), 'game.mjs') : write('game.mjs', text);
    const run = runCli(['--game', file, '--port=0'], { cwd: temporaryFolder() });
    expect(await run.exited).toBe(1);
    expect(run.output).toMatch(/^Parlour cannot host .*game\.mjs: [^\n]*\.\n$/);
    expect(run.output).toContain(reason);
  });

  test('lets CommonJS require a module that an earlier game imports', async () => {
    const folder = temporaryFolder();
    write('rules.mjs', `${RULES}export { rules };`, folder);
    const game = (id) =>
      `import { rules } from './rules.mjs'; export default { ...rules, id: '${id}' };`;
    const files = [write('a.mjs', game('a'), folder), write('b.js', toCommonJs(game('b')), folder)];
    const { url } = await startServer({ args: files.map((file) => `--game=${file}`) });
    expect((await http(`${url}/info`)).body.games).toEqual(expect.arrayContaining(['a', 'b']));
  });

  test('says so when compiled CommonJS has no default export', async () => {
    const file = write('game.cjs', toCommonJs(`${RULES}export { rules };`));
    const run = runCli(['--game', file, '--port=0'], { cwd: temporaryFolder() });
    expect(await run.exited).toBe(1);
    expect(run.output).toContain('it has no default export');
  });

  test('says what to do where Node cannot load TypeScript', async () => {
    const file = write('game.mts', 'export default 1 as number;');
    const NODE_OPTIONS = process.features.typescript ? '--no-experimental-strip-types' : '';
    const run = runCli(['--game', file], { env: { ...process.env, NODE_OPTIONS } });
    expect(await run.exited).toBe(1);
    expect(run.output).toContain('does not load TypeScript (use Node 22.18 or later');
  });
});

describe('games given in code', () => {
  const good = defineGame({
    id: 'good',
    options: z.object({}),
    action: z.null(),
    seats: () => 1,
    setup: () => ({}),
    act: (state) => ({ state }),
    finished: () => false,
  });
  const fail = () => {
    throw new Error('Boom');
  };

  test.each([
    [undefined, 'it is not an object'],
    [{ ...good, finished: undefined }, '"finished" is missing (it is a function)'],
    [{ ...good, seats: 2 }, '"seats" must be a function'],
    [{ ...good, id: 'My Game' }, '"id" must be 1 to 64 lower-case letters'],
    [{ ...good, version: 0 }, '"version" must be a whole number from 1'],
    [{ ...good, action: { parse: fail } }, '"action" must be a zod 4 schema'],
    [{ ...good, veiw: fail }, '"veiw" is not one of a game’s members'],
    [{ ...good, wakeAt: () => null }, 'it has "wakeAt" but no "wake"'],
    [{ ...good, wake: fail }, 'it has "wake" but no "wakeAt"'],
    [{ ...good, setup: fail }, 'with the default options, "setup" throws Error: Boom'],
    [{ ...good, setup: () => undefined }, '"setup" returns no state'],
    [{ ...good, setup: async () => ({}) }, '"setup" must not be async'],
    [{ ...good, setup: () => Promise.resolve({}) }, '"setup" must not be async'],
    [{ ...good, act: async (state) => ({ state }) }, '"act" must not be async'],
    [{ ...good, view: async () => ({}) }, '"view" must not be async'],
    [{ ...good, view: fail }, 'with the default options, "view" throws'],
    [{ game: good, bot: './bot.js' }, '"bot" must be the URL of a file'],
    [{ game: good, bot: new URL(import.meta.url) }, 'it has a bot but no "turn"'],
  ])('are refused when broken (%#)', async (game, reason) => {
    await expect(startApp({ games: [game] })).rejects.toThrow(`cannot host games[0]: ${reason}`);
  });

  test('may not share an id', async () => {
    await expect(startApp({ games: [good, { ...good }] })).rejects.toThrow('Two games have the id');
  });

  test('may have an option with no default', async () => {
    const { url } = await startApp({ games: [{ ...good, options: z.object({ size: z.int() }) }] });
    expect((await http(`${url}/info`)).body.games).toEqual(['good']);
  });
});

describe('a page of one’s own', () => {
  test('is served from its folder, and an invite link leads to it', async () => {
    const outer = temporaryFolder();
    const page = join(outer, 'public');
    mkdirSync(page);
    write('index.html', '<h1>Mine</h1>', page);
    write('.env', 'hidden', page);
    write('private.txt', 'hidden', outer);
    const { url } = await startApp({ page });

    expect(await (await fetch(url)).text()).toBe('<h1>Mine</h1>');
    for (const link of ['rooms/abc?x=1', 'rooms/abc/?x=1']) {
      expect((await fetch(`${url}/${link}`)).url).toBe(`${url}/?x=1&room=abc`);
    }
    for (const path of ['.env', '..%2fprivate.txt', 'nothing.js']) {
      expect((await fetch(`${url}/${path}`)).status).toBeOneOf([400, 403, 404]);
    }
    expect((await http(`${url}/api/rooms`)).body.rooms).toEqual([]);
    expect((await fetch(`${url}/parlour.js`)).status).toBe(200);
  });

  test('needs an index.html, and must not hold the database', async () => {
    const page = temporaryFolder();
    await expect(startApp({ page })).rejects.toThrow('it has no index.html');
    write('index.html', '', page);
    await expect(startApp({ page, database: join(page, 'data/parlour.db') })).rejects.toThrow(
      'the database is in it',
    );
  });

  test('gets the SDK as one module from any origin', async () => {
    const { url } = await startApp();
    const response = await fetch(`${url}/parlour.js`);
    expect(response.headers.get('access-control-allow-origin')).toBe('*');
    expect(response.headers.get('content-type')).toContain('javascript');
    const sdk = await import(pathToFileURL(write('sdk.mjs', await response.text())).href);
    expect(Object.keys(sdk).sort()).toEqual(['ParlourError', 'connect']);
  });
});
