import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CHECKOUT, Project, tool } from '../package/project.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage } from '../support/browser.js';
import { sowing } from '../support/client.js';
import { freePort, startServer, temporaryFolder } from '../support/server.js';
import { get } from './answers.js';
import { recording } from './fixtures.js';

const { first, later } = recording('project');

/** A developer's folder from the days of version 0.1.0, with this build in Parlour's place. */
function oldProject(files) {
  const project = new Project(temporaryFolder());
  const modules = join(project.folder, 'node_modules');
  mkdirSync(modules);
  symlinkSync(CHECKOUT, join(modules, 'parlour'), 'junction');
  for (const name of ['@types', 'socket.io-client']) {
    symlinkSync(join(CHECKOUT, 'node_modules', name), join(modules, name), 'junction');
  }
  project.write('package.json', '{ "type": "module" }');
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  return project;
}

describe('what was written for version 0.1.0', { timeout: 240_000 }, () => {
  test('finds every export, and passes tsc --strict', async () => {
    const beside = Object.entries(later).map(([name, text]) => [`later/${name}`, text]);
    const files = { ...first, ...Object.fromEntries(beside) };
    delete files['sdk.mjs'];
    const project = oldProject(files);
    expect(await project.run(tool('tsc'), '--strict', '--skipLibCheck')).toBe('');
    const entries = Object.keys(files).filter((name) => name.startsWith('exports/'));
    project.write('load.ts', entries.map((name) => `import './${name}';`).join(''));
    expect(await project.run(tool('tsx'), 'load.ts')).toBe('');
  });

  test('passes the guide’s tests, before and after its change of state', async () => {
    const runTests = (files, ...names) => oldProject(files).run(tool('tsx'), '--test', ...names);
    expect(await runTests(first, 'game.test.ts')).toContain('pass 4');
    const changed = { ...first, ...later };
    expect(await runTests(changed, 'game.test.ts', 'migrate.test.ts')).toContain('pass 5');
  });

  test.skipIf(noChromium)('serves the guide’s game, route and page', async () => {
    const url = await oldProject(first).serve(await freePort(), [tool('tsx'), 'server.ts']);
    expect(await get(`${url}/api/house-rules`)).toEqual({ turnMs: 30_000 });
    const [ann, bo] = [await openPage(url), await openPage(`${url}/health`)];
    const invite = await ann.getByText('Invite someone').textContent();
    await bo.goto(invite.replace('Invite someone: ', ''));
    await ann.getByText('Your turn').waitFor();
    await ann.getByLabel('Count').fill('7');
    await ann.getByRole('button', { name: 'Bid' }).click();
    await bo.getByText('Bid: 7 × 1').waitFor();
    await bo.getByRole('button', { name: 'Liar!' }).click();
    await expect.poll(() => ann.textContent('#status')).toBe('Player 2 wins.');
  });

  test('plays with the old SDK, through a restart and into a rematch', async () => {
    const sdk = pathToFileURL(join(oldProject(first).folder, 'sdk.mjs'));
    const { connect } = await import(sdk.href);
    const server = await startServer();
    const clients = [connect(server.url), connect(server.url)];
    onTestFinished(() => clients.forEach((client) => client.close()));
    const ann = await clients[0].match({ game: 'kalah', name: 'Ann' });
    const bo = await clients[1].match({ game: 'kalah', name: 'Bo' });
    await expect.poll(() => [ann.status, ann.presence.online]).toEqual(['playing', [true, true]]);
    expect(await ann.act(sowing(1), { after: ann.seq })).toBe(3);
    await expect(bo.act(sowing(1), { after: 2 })).rejects.toMatchObject({ code: 'STALE' });
    await bo.sit('Bob');
    await expect.poll(() => ann.seats).toEqual([{ name: 'Ann' }, { name: 'Bob' }]);

    await server.stop();
    const resigned = bo.act({ type: 'resign' });
    await server.start();
    expect(await resigned).toBe(5);
    for (const room of [ann, bo]) await room.rematch();
    await expect.poll(() => ann.snapshot.next).toBeDefined();
    const { room } = await get(`${server.url}/api/rooms/${ann.id}`);
    expect(room).toMatchObject(ann.snapshot);
    expect((await ann.history()).map(({ seq }) => seq)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);

    const ids = [room.next, room.id];
    expect((await clients[0].myRooms()).map(({ room }) => room.id)).toEqual(ids);
    expect((await clients[0].listRooms()).rooms.map(({ id }) => id)).toEqual(ids);
    expect((await clients[0].info()).games).toContain('kalah');
    await ann.leave();
    const { id } = await clients[0].create({ game: 'orchard', options: { intervalMs: 20 } });
    const orchard = await clients[0].join(id, { as: 'spectator' });
    await expect.poll(() => orchard.status).toBe('finished');
  });

  test('finds all that the OpenAPI document promised', async () => {
    const { url } = await startApp();
    const served = promises(await get(`${url}/openapi.json`));
    expect(promises(recording('openapi')).filter((line) => !served.includes(line))).toEqual([]);
  });
});

/** A line for each fact of each route, whatever its wording and its place in a list. */
function promises(document) {
  const linesOf = (node, path) => {
    if (typeof node !== 'object' || node === null) return [`${path} = ${node}`];
    if (node.$ref) return linesOf(document.components.schemas[node.$ref.split('/').at(-1)], path);
    if (Array.isArray(node)) return node.flatMap((it) => linesOf(it, `${path}[${it.name ?? ''}]`));
    return Object.entries(node)
      .filter(([key]) => key !== 'description' && key !== 'summary')
      .flatMap(([key, value]) => linesOf(value, `${path} ${key}`));
  };
  return linesOf(document.paths, '');
}
