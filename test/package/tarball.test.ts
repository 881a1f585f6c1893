import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from 'vitest';
import { noChromium, openPage } from '../support/browser.js';
import { http, refusal, stockClient } from '../support/client.js';
import { sdk } from '../support/sdk.js';
import { freePort } from '../support/server.js';
import { applyChange, blocksOf, command, firstFiles, laterFiles } from './guide.js';
import { CHECKOUT, Project, tool } from './project.js';

vi.setConfig({ testTimeout: 240_000, hookTimeout: 600_000 });

const project = new Project(mkdtempSync(join(tmpdir(), 'parlour-project-')));
let packed;
beforeAll(async () => (packed = await project.install()));
afterAll(() => rmSync(project.folder, { recursive: true, force: true }));

describe('the installed package', () => {
  test('holds the build and the docs alone, and publint has nothing to say', async () => {
    const paths = packed.files.map(({ path }) => path);
    expect(
      paths.filter((path) => !/^(dist\/|docs\/|README|CHANGELOG|LICENSE|package\.json)/.test(path)),
    ).toEqual([]);
    expect(await project.run(tool('publint'), packed.filename, '--strict')).toContain('All good');
  });

  test('serves the page and all games', async () => {
    const url = await project.serve(await freePort(), ['npx', '--no', 'parlour']);
    const [, script] = /src="\.\/(assets\/.*?\.js)"/.exec(await (await fetch(url)).text());
    expect((await fetch(`${url}/${script}`)).status).toBe(200);
    expect((await http(`${url}/info`)).body.games).toEqual([
      'kalah',
      'mario',
      'mario-run',
      'mario-race',
      'orchard',
    ]);
    const ann = await stockClient(url);
    const { id } = await ann.create({ game: 'kalah', bots: { 0: 'easy' } });
    await ann.sit(id);
    await expect.poll(() => ann.updates.at(-1)?.events[0]).toMatchObject({ type: 'sow' });
  });

  test.each(['shared', 'server', 'client', 'testing', 'react'])(
    'parlour/%s loads, and exports just the values and types that the reference lists',
    async (entry) => {
      const react = join(project.folder, 'node_modules/react');
      expect(existsSync(react)).toBe(false);
      if (entry === 'react') {
        symlinkSync(join(CHECKOUT, 'node_modules/react'), react);
        onTestFinished(() => rmSync(react));
      }
      const script = `console.log(Object.keys(await import('parlour/${entry}')).join())`;
      const values = await project.run(process.execPath, '--input-type=module', '-e', script);
      const read = (name) => project.read(`node_modules/parlour/${name}`);
      const { types } = JSON.parse(read('package.json')).exports[`./${entry}`];
      const declarations = read(types).replace(/export \* from '(.*)\.js'/g, (_, file) =>
        read(`${dirname(types)}/${file}.d.ts`),
      );
      const declared = [...declarations.matchAll(/(\w+)(?:,| \})/g)].map(([, name]) => name);
      expect(declared).toEqual(expect.arrayContaining(values.trim().split(',')));

      const [, section] = read('docs/api.md').split(`\n## parlour/${entry}\n`);
      const firstColumn = section
        .split('\n#')[0]
        .match(/^\|.*?\|/gm)
        .join();
      const listed = [...firstColumn.matchAll(/`(\w+)[^`]*`/g)].map(([, name]) => name);
      expect(declared.sort()).toEqual(listed.sort());
    },
  );

  test.each([
    // No DOM, and the package's own declarations are checked, so a missing dependency shows.
    { module: 'NodeNext', lib: ['ESNext'], declaration: true },
    {
      module: 'Preserve',
      moduleResolution: 'bundler',
      skipLibCheck: true,
      noUncheckedIndexedAccess: true,
    },
  ])('infers a game’s types under $module', async (options) => {
    cpSync(join(CHECKOUT, 'test/package/types'), join(project.folder, '.types'), {
      recursive: true,
    });
    const compilerOptions = {
      strict: true,
      checkJs: true,
      noEmit: true,
      types: ['node'],
      ...options,
    };
    const files = ['inference.ts', 'checked.js'];
    project.write('.types/tsconfig.json', JSON.stringify({ compilerOptions, files }));
    expect(await project.run(tool('tsc'), '-p', '.types')).toBe('');
  });
});

test('the README’s game is played to its end against its bot', async () => {
  const { name, text } = blocksOf('../README.md').find(({ language }) => language === 'js');
  project.write(name, text);
  const url = await project.serve(await freePort(), [
    'npx',
    '--no',
    '--',
    'parlour',
    '--game',
    name,
  ]);
  const client = sdk(url);
  const { id } = await client.create({ game: 'tic-tac-toe', bots: { 1: 'hard' } });
  const room = await client.join(id, { as: 'player' });
  while (room.status === 'playing') {
    await room.act({ cell: room.state.cells.indexOf(null) });
    await expect.poll(() => room.state.turn === 0 || room.status === 'finished').toBe(true);
  }
  expect(room.state.cells.filter((seat) => seat === 1).length).toBeGreaterThanOrEqual(2);
  expect(room.snapshot.result).toEqual({ winners: expect.any(Array) });
});

describe('the guide', () => {
  const write = (files) => files.forEach(({ name, text }) => project.write(name, text));
  const changeRules = () => project.write('game.ts', applyChange(project.read('game.ts')));
  const bid = (count) => ({ type: 'bid', count, face: 1, reroll: true });

  beforeEach(() => write(firstFiles));

  test('type-checks and passes its own tests, before and after the change of state', async () => {
    const runTests = (...more) => project.run(...command('game.test.ts'), ...more);
    expect(await project.run(tool('tsc'))).toBe('');
    expect(await runTests()).toContain('pass 4');
    changeRules();
    write(laterFiles);
    expect(await project.run(tool('tsc'))).toBe('');
    expect(await runTests('migrate.test.ts')).toContain('pass 5');
  });

  test('restarts on a change, and a stored room plays on under the new rules', async () => {
    // However slow the machine, nobody is to run out of time.
    project.write('game.ts', project.read('game.ts').replace('30_000', '3_000_000'));
    const url = await project.serve(await freePort(), command('--game game.ts'));
    const first = [await stockClient(url), await stockClient(url)];
    const { id } = await first[0].create({ game: 'liars-dice' });
    for (const player of first) await player.sit(id);
    expect(await first[0].act(id, bid(1))).toMatchObject({ ok: true });

    changeRules();
    await vi.waitUntil(() => first[0].socket.disconnected, { timeout: 60_000 });
    const back = ({ token }) =>
      vi.waitFor(() => stockClient(url, { token }), { timeout: 90_000, interval: 250 });
    const [ann, bo] = await Promise.all(first.map(back));
    for (const player of [ann, bo]) await player.sit(id);
    expect(await bo.act(id, bid(2))).toMatchObject({ ok: true });
    expect(await ann.act(id, bid(3))).toMatchObject({ ok: true });
    expect(await bo.act(id, bid(4))).toMatchObject(refusal('ILLEGAL_ACTION'));
  });

  test('hosts the game in code, with a route of its own', async () => {
    const url = await project.serve(await freePort(), command('server.ts'));
    expect((await http(`${url}/api/house-rules`)).body).toEqual({ turnMs: 30_000 });
    expect((await http(`${url}/info`)).body.games).toEqual(['liars-dice']);
    expect(await (await fetch(url)).text()).toBe(project.read('public/index.html'));
  });

  test.skipIf(noChromium)('is played on its page in two browsers', async () => {
    const url = await project.serve(await freePort(), command('--page public'));
    const ann = await openPage(url);
    const invite = await ann.getByText('Invite someone').textContent();
    const bo = await openPage(invite.replace('Invite someone: ', ''));

    await ann.getByText('Your turn').waitFor();
    expect(await ann.textContent('#table')).toMatch(/^Player 1: \d \d \d\nPlayer 2: \?\n/);
    await ann.getByLabel('Count').fill('7');
    await ann.getByRole('button', { name: 'Bid' }).click();
    await bo.getByText('Bid: 7 × 1').waitFor();
    await bo.reload();
    await bo.getByText('Your turn').waitFor();
    await bo.getByRole('button', { name: 'Liar!' }).click();
    for (const page of [ann, bo]) {
      await expect.poll(() => page.textContent('#status')).toBe('Player 2 wins.');
      expect(await page.textContent('#notice')).toMatch(/^The table holds \d\.$/);
    }
  });
});
