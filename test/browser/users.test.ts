import { once } from 'node:events';
import { createServer } from 'node:http';
import Fastify from 'fastify';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parlour } from '../../server/index.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { CALM, clickPit, expectHeadline, press } from '../support/kalah-page.js';
import { freePort, temporaryDatabase } from '../support/server.js';
import { usersCalled } from '../support/users.js';
import {
  button,
  createRoom,
  expectUsable,
  readRoom,
  region,
  roomIdOf,
  takeSeat,
  textOf,
} from './support/frame.js';
import { byCookie, logIn, openAs, ownName } from './support/logins.js';
import sealedBids from './support/sealed-bids.js';

const table = (page) => region(page, 'At the table');

async function serveElsewhere() {
  const site = createServer((_request, response) => response.end('Elsewhere'));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => site.close().closeAllConnections());
  return `http://127.0.0.1:${site.address().port}`;
}

describe.skipIf(noChromium)('a user', { timeout: 180_000 }, () => {
  test('keeps the seat that they took as a guest, under a fixed name and with no key', async () => {
    const server = await startApp({ authenticate: byCookie });
    const link = await createRoom(server, { game: 'kalah' });
    const ann = await openPage(link, PHONE);
    await takeSeat(ann);

    await logIn(ann, 'ann');
    await ann.addInitScript(() => {
      localStorage.setItem('parlour.owed-name', 'Someone Else');
      window.names = new Set();
      const note = () => window.names.add(document.querySelector('.me bdi')?.textContent);
      new MutationObserver(note).observe(document, {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    await ann.reload();
    await textOf(table(ann)).toMatch(/A\s+Ann \(you\)/);
    expect(await ann.evaluate(() => [...window.names].filter(Boolean))).toEqual(['Ann']);
    await expect.poll(() => ann.evaluate(() => localStorage['parlour.owed-name'])).toBe('');
    await ownName(ann).click();
    await textOf(ann.getByRole('dialog')).toContain('You play as Ann.');
    expect(await ann.getByRole('dialog').locator('input, details').count()).toBe(0);
    await expectUsable(ann);

    const bo = await openAs('bo', link);
    await bo.getByText('Sit down as Bo,').waitFor();
    await takeSeat(bo);
    await expectHeadline(await openAs('ann', link), 'Your turn');
  });

  test('with no name from the site chooses one, and has no key either', async () => {
    const server = await startApp({ authenticate: () => ({ id: 'nameless' }) });
    const page = await openPage(await createRoom(server, { game: 'kalah' }));
    await takeSeat(page);
    await ownName(page).click();
    await page.getByRole('textbox', { name: 'Name', exact: true }).fill('Dee');
    expect(await page.getByRole('dialog').innerText()).not.toMatch(/key|another browser/);
    await press(page, 'Save');
    await textOf(table(page)).toContain('Dee (you)');
  });

  test('has one seat in the playground, and cannot give up or replay a reserved one', async () => {
    const { app, url } = await startApp({ authenticate: byCookie, games: [sealedBids] });
    const { id } = await app.parlour.create({
      game: 'sealed-bids',
      options: { players: 3 },
      players: usersCalled('ann', 'bo'),
    });
    const ann = await openAs('ann', `${url}/rooms/${id}`);
    await ann.getByText('open the invite link in a private window').waitFor();
    await ann.getByText('Waiting for a friend').waitFor();
    expect(await ann.getByRole('button', { name: /another seat|Cancel|instead/ }).count()).toBe(0);
    await expectUsable(ann);

    await takeSeat(await openAs('cy', ann.url()));
    await textOf(table(ann)).toContain('Cy');
    await app.parlour.close(id);
    await ann.getByText('The game is over').waitFor();
    expect(await region(ann, 'Seat 0').count()).toBe(1);
    expect(await button(ann, 'Rematch').count()).toBe(0);
  });

  test('plays under the plugin’s prefix in a host’s app, with its links, Back and reload', async () => {
    const port = await freePort();
    const root = `http://127.0.0.1:${port}/club/play/`;
    const app = Fastify();
    onTestFinished(() => app.close());
    const strays = [];
    app.addHook('onRequest', async ({ url }) => {
      if (!url.startsWith('/club/play')) strays.push(url);
    });
    await app.register(parlour, {
      prefix: '/club/play',
      database: temporaryDatabase(),
      publicUrl: 'https://club.example/club/play',
      authenticate: byCookie,
    });
    await app.listen({ host: '127.0.0.1', port });

    const ann = await openAs('ann', root.slice(0, -1));
    await button(region(ann, 'Kalah'), 'Invite a friend').click();
    await press(ann, 'QR code');
    const id = roomIdOf(ann);
    const link = `https://club.example/club/play/rooms/${id}`;
    await ann.getByRole('img', { name: `QR code of ${link}` }).waitFor();
    expect(await ann.getByLabel('Invite link').inputValue()).toBe(link);
    expect(ann.url()).toBe(`${root}rooms/${id}`);

    await takeSeat(await openAs('bo', ann.url()));
    await ann.reload();
    await clickPit(ann, 1);
    await expect
      .poll(async () => (await readRoom({ url: root.slice(0, -1) }, id)).state.turn)
      .toBe(1);
    await ann.goBack();
    await textOf(region(ann, 'Your games')).toContain('with Bo');
    expect(ann.url()).toBe(root);
    expect(strays).toEqual([]);
  });

  test.for(['websocket', 'polling'])(
    'is a guest to a page on another origin, unless that is listed and asks for cookies: %s',
    async (transport) => {
      const [friend, stranger] = [await serveElsewhere(), await serveElsewhere()];
      const { app, url } = await startApp({ authenticate: byCookie, origins: [friend] });
      const heard = [];
      app.server.on('connection', (socket) => socket.on('data', (bytes) => heard.push(`${bytes}`)));
      const { id } = await app.parlour.create({ game: 'kalah', players: usersCalled('ann', 'bo') });

      async function visit(origin, cookies) {
        const page = await openAs('ann', origin, CALM);
        if (transport === 'polling') await page.routeWebSocket(/./, (socket) => socket.close());
        await page.reload();
        // As text, since Vitest would rewrite an `import` in a function.
        return page.evaluate(`(async () => {
          const { connect } = await import('${url}/parlour.js');
          const client = connect('${url}', { cookies: ${cookies} });
          const { seat } = await client.join('${id}', { as: 'returning' });
          return { user: client.user, seat };
        })()`);
      }

      expect(await visit(friend, true)).toEqual({ user: { name: 'Ann' }, seat: 0 });
      // The cookie goes with any WebSocket. By polling the page has to ask, and gets no answer then.
      expect(await visit(stranger, transport === 'websocket')).toEqual({ user: null, seat: null });
      if (transport === 'polling') {
        const handshake = (address) => fetch(address, { credentials: 'include' });
        const page = await openAs('ann', stranger);
        await expect(
          page.evaluate(handshake, `${url}/socket.io/?EIO=4&transport=polling`),
        ).rejects.toThrow('Failed to fetch');
      }
      const sent = [`transport=${transport}`, `Origin: ${stranger}`, 'session=key-of-ann'];
      expect(heard.some((request) => sent.every((part) => request.includes(part)))).toBe(true);
    },
  );
});
