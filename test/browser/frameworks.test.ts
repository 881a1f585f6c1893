import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Project, tool } from '../package/project.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage } from '../support/browser.js';
import { badNetwork } from '../support/network.js';
import { sdk } from '../support/sdk.js';
import { bundle, writeRecipes } from './frameworks/build.js';

const project = new Project(mkdtempSync(join(tmpdir(), 'parlour-frameworks-')));
beforeAll(() => writeRecipes(project));
afterAll(() => rmSync(project.folder, { recursive: true, force: true }));

test('the hooks and their recipes have the game’s types', async () => {
  project.write(
    'types.ts',
    `import { useJoin, useRoom } from 'parlour/react';
     import { kalah } from 'parlour/shared';
     const { room } = useJoin(null, 'id', { as: 'player', predict: kalah });
     export const turn: 0 | 1 | undefined = useRoom(room)?.predicted.turn;
     // @ts-expect-error No such action.
     void room?.act({ type: 'jump' });`,
  );
  const flags = '--strict --noEmit --skipLibCheck --jsx react-jsx --allowImportingTsExtensions';
  expect(
    await project.run(tool('tsc'), ...flags.split(' '), 'app.tsx', 'view.tsx', 'types.ts'),
  ).toBe('');
});

test('a view’s bundle has the hooks, and none of the SDK', async () => {
  const lib = { entry: 'view.tsx', formats: ['es'] };
  const rolldownOptions = { external: [/^react/] };
  const [{ output }] = await bundle(project, { lib, rolldownOptions, write: false });
  const modules = output.flatMap(({ moduleIds }) => moduleIds);
  expect(modules).toContainEqual(expect.stringContaining('client/react/room.js'));
  expect(modules.filter((id) => /socket\.io|client\/sdk|zod/.test(id))).toEqual([]);
});

describe.skipIf(noChromium)('in a browser', () => {
  beforeAll(() => bundle(project));

  /** A warning of a framework fails the test. */
  async function setUp(options) {
    const { url } = await startApp({ page: join(project.folder, 'dist'), ...options });
    const network = await badNetwork({ url });
    const page = await openPage(network.url);
    const [warnings, requests, sockets] = [[], [], []];
    page.on('console', (line) => /warn|error/.test(line.type()) && warnings.push(line.text()));
    page.on('websocket', (socket) => {
      sockets.push(socket);
      socket.on('framesent', ({ payload }) => requests.push(...(payload.match(/room:\w+/) ?? [])));
    });
    onTestFinished(() => expect(warnings).toEqual([]));
    const rival = sdk(url);
    return {
      page,
      network,
      rival,
      requests,
      sockets,
      call: (name, argument) => page.evaluate(([n, a]) => globalThis[n](a), [name, argument]),
      expectText: (text) => expect.poll(() => page.locator('main').textContent()).toMatch(text),
      watch: async (request) =>
        rival.join((await rival.create({ game: 'kalah', ...request })).id, { as: 'returning' }),
    };
  }

  const pitsOn = async (page) =>
    (await page.getByRole('button').allTextContents()).map(Number).join(' ');

  test.each(['React', 'Vue', 'Svelte'])(
    'the view in %s shows its own move at once, and then the other’s',
    async (framework) => {
      const { page, network, call, watch } = await setUp();
      const other = await watch();
      await call('showView', [framework, other.id]);
      await other.sit();
      await page.getByRole('button', { disabled: false }).first().waitFor();
      await expect.poll(() => pitsOn(page)).toBe('6 6 6 6 6 6');

      const hold = network.holdAnswers();
      await page.getByRole('button').nth(1).click();
      await expect.poll(() => pitsOn(page)).toBe('6 0 7 7 7 7');
      await expect.poll(() => other.state.turn).toBe(1);
      await other.act({ type: 'sow', pit: 5 });
      hold.release();
      await expect.poll(() => pitsOn(page)).toBe('7 1 8 8 8 7');
    },
  );

  test('a page is rendered on a server, hydrates, plays and counts down', async () => {
    const { page, call, watch, expectText, requests, sockets } = await setUp();
    const other = await watch({ options: { clock: { initialMs: 600_000 } } });
    project.write(
      'server.jsx',
      `import { renderToString } from 'react-dom/server';
       import { App } from './app.tsx';
       process.stdout.write(renderToString(<App roomId="${other.id}" />));`,
    );
    await bundle(project, {
      ssr: 'server.jsx',
      outDir: 'ssr',
      rolldownOptions: { external: [/^(react|parlour)/] },
    });
    // A client would keep the process from ending.
    const html = await project.run(process.execPath, 'ssr/server.js');
    expect(html).toBe('<p>Joining…</p>');

    await call('hydrateApp', [html, other.id]);
    await expectText('Waiting for an opponent');
    await other.sit();
    await page.getByRole('button').nth(1).click();
    await expect.poll(() => other.state.turn).toBe(1);
    await other.act({ type: 'sow', pit: 5 });
    await expectText(/Pit 6 was sown59\d s/);
    const shown = await page.getByRole('timer').textContent();
    await expect.poll(() => page.getByRole('timer').textContent()).not.toBe(shown);
    await other.sit('Renamed');
    await page.getByRole('status').waitFor({ state: 'detached' });
    expect(requests).toEqual(['room:join', 'room:act']);
    expect(sockets).toHaveLength(1);
  });

  test('a change of room never shows the old one, keeps its seat, and leaks nothing', async () => {
    const { page, call, watch, expectText, requests, sockets } = await setUp();
    const [first, second] = [await watch(), await watch()];
    await call('showProbe', { roomId: null });
    await expectText('pending: false');
    for (const { id } of [first, first, second]) {
      await call('showProbe', { roomId: id });
      await expectText(`waiting ${id}`);
    }
    await expect.poll(() => first.presence.online).toEqual([false, false]);
    expect(first.seats[0]).not.toBe(null);
    expect(requests.toSorted()).toEqual(['room:join', 'room:join', 'room:leave']);

    await call('showProbe', { roomId: crypto.randomUUID() });
    await expectText('NOT_FOUND');
    await call('showProbe', { roomId: first.id });
    await expectText(`waiting ${first.id}`);
    const renders = await page.evaluate(() => globalThis.renders);
    expect(renders.filter(({ asked, got }) => got && got !== asked)).toEqual([]);
    expect(renders.find(({ asked }) => asked === second.id).pending).toBe(true);

    await call('showProbe', null);
    await expect.poll(() => sockets.map((socket) => socket.isClosed())).toEqual([true]);
  });

  test('a match is called off by its going, and once begun outlasts being hidden', async () => {
    const { page, rival, call, expectText, sockets } = await setUp();
    await call('showProbe', { match: true });
    await expectText('waiting');
    const [, id] = (await page.locator('main').textContent()).split(' ');
    const deserted = await rival.join(id, { as: 'spectator' });
    await call('showProbe', null);
    await expect.poll(() => deserted.seats).toEqual([null, null]);
    await deserted.leave();

    const game = await rival.match({ game: 'kalah', options: { pits: 4 } });
    await call('showProbe', { match: true });
    await expectText(`playing ${game.id}`);
    await call('showProbe', { match: true, mode: 'hidden' });
    await expect.poll(() => sockets.every((socket) => socket.isClosed())).toBe(true);
    await expect.poll(() => game.presence.online).toEqual([true, false]);
    await call('showProbe', { match: true });
    await expect.poll(() => game.presence.online).toEqual([true, true]);
    await expectText(`playing ${game.id}`);
  });

  test('a credential’s function is asked as it was last rendered', async () => {
    const logins = [];
    const authenticate = ({ credential }) => {
      logins.push(credential);
      return null;
    };
    const { network, call } = await setUp({ authenticate });
    await call('showProbe', { login: 'old' });
    await expect.poll(() => logins.filter(Boolean)).toEqual(['old']);
    await call('showProbe', { login: 'new' });
    network.cut();
    network.down = false;
    await expect.poll(() => logins.filter(Boolean)).toEqual(['old', 'new']);
  });
});
