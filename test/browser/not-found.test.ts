import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startApp } from '../support/app.js';
import { accessibilityProblems, noChromium, openPage } from '../support/browser.js';
import { temporaryFolder } from '../support/server.js';

/** A proxy that offers the server under `/play/`. Gives that address. */
async function underPrefix(url) {
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    if (!incoming.url.startsWith('/play/')) return void outgoing.writeHead(502).end();
    const path = incoming.url.slice('/play'.length);
    const passed = request(url, { method, headers, path, agent: false }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(passed.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/play/`;
}

async function expectDeadEnd(page, url, status = 404) {
  const answer = await page.goto(url);
  expect(answer.status(), url).toBe(status);
  expect(answer.headers()['content-security-policy']).toContain('default-src');
  await page.getByRole('heading', { name: 'There is no such page' }).waitFor();
}

describe.skipIf(noChromium)('an address with no page', () => {
  test('leads to the lobby, under a path prefix too', async () => {
    const root = await underPrefix((await startApp()).url);
    const page = await openPage('about:blank');
    await expectDeadEnd(page, `${root}rooms/cut%2`, 400);
    for (const path of ['rooms', 'room/abc', 'assets/gone.js', 'rooms/abc/more/?a=/b']) {
      await expectDeadEnd(page, root + path);
    }
    expect(await accessibilityProblems(page)).toEqual([]);
    await page.getByRole('link', { name: 'Find a game in the lobby' }).click();
    await page.getByRole('heading', { name: 'Kalah' }).waitFor();
    expect(page.url()).toBe(root);
  });

  test('leads to a page of one’s own', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'index.html'), '<h1>Mine</h1>');
    const root = await underPrefix((await startApp({ page: folder })).url);
    const page = await openPage('about:blank');
    await expectDeadEnd(page, `${root}room/abc`);
    expect(await accessibilityProblems(page)).toEqual([]);
    await page.getByRole('link').click();
    await page.getByRole('heading', { name: 'Mine' }).waitFor();
    expect(page.url()).toBe(root);
  });
});

test.for(['*/*', 'application/json, text/html', 'text/html;q=0'])(
  'a program that accepts %s gets JSON',
  async (accept) => {
    const answer = await fetch(`${(await startApp()).url}/rooms`, { headers: { accept } });
    expect([answer.status, answer.headers.get('vary'), await answer.json()]).toEqual([
      404,
      'Accept',
      { error: { code: 'NOT_FOUND', message: 'There is no route GET /rooms.' } },
    ]);
  },
);
