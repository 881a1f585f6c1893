import { describe, expect, test } from 'vitest';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { expectBoard, roomAt } from '../support/kalah-page.js';
import { startServer } from '../support/server.js';
import {
  button,
  createRoom,
  expectToFit,
  expectUsable,
  readRoom,
  region,
  rename,
  roomIdOf,
  takeSeat,
  textOf,
} from './support/frame.js';

const table = (page) => region(page, 'At the table');
const main = (page) => page.getByRole('main');

describe.skipIf(noChromium)('a room’s frame', { timeout: 180_000 }, () => {
  test('a link takes no seat, a click does, a reload keeps it, and latecomers watch', async () => {
    const server = await startServer();
    const url = await createRoom(server, { game: 'kalah' });
    const ann = await openPage(url);
    await rename(ann, 'Ann');
    await takeSeat(ann);

    const bob = await openPage(url, PHONE);
    await textOf(main(bob)).toContain('Ann has a seat for you');
    await textOf(main(ann)).toContain('1 watching');
    expect((await readRoom(server, roomIdOf(ann))).seats).toEqual([{ name: 'Ann' }, null]);
    await expectUsable(bob);

    await takeSeat(bob);
    await ann.reload();
    await textOf(table(ann)).toMatch(/Ann \(you\)\s+online/);

    const cy = await openPage(url);
    await textOf(main(cy)).toContain('You are watching');
    expect(await button(cy, 'Take a seat').count()).toBe(0);
    await ann.close();
    await textOf(table(cy)).toMatch(/Ann\s+away/);
  });

  test('a new name reaches the others, and stays text in any script', async () => {
    const server = await startServer();
    const url = await createRoom(server, { game: 'kalah' });
    const [player, watcher] = [await openPage(url), await openPage(url, PHONE)];
    await takeSeat(player);
    for (const name of ['<img src=x onerror=alert(1)>', 'ليلى 李 🦊', 'W'.repeat(40)]) {
      await rename(player, name);
      await textOf(table(watcher).locator('bdi')).toBe(name);
    }
    await expectToFit(watcher);
    await watcher.goto(server.url);
    await textOf(region(watcher, 'Live now')).toContain('WWW');
    await expectToFit(watcher);
  });

  test('the page says that it is reconnecting, and has its seat after a restart', async () => {
    const server = await startServer();
    const url = await createRoom(server, { game: 'kalah' });
    const ann = await openPage(url);
    await takeSeat(ann);
    await server.stop();
    await textOf(main(ann)).toContain('Reconnecting…');
    await server.start();
    await textOf(main(ann)).not.toContain('Reconnecting…');
    await rename(ann, 'Ann again');
    await textOf(table(ann)).toContain('Ann again (you)');
  });

  test('a view that fails to download leaves the frame, and a way to try again', async () => {
    const server = await startServer();
    const page = await openPage(server.url);
    await page.route('**/assets/view-*', (route) => route.abort());
    await button(region(page, 'Kalah'), 'Easy computer').click();
    await textOf(page.getByRole('alert')).toContain('could not be shown');
    await textOf(table(page)).toContain('(you)');
    await page.unrouteAll();
    await button(page, 'Reload').click();
    await expect.poll(() => page.title()).toContain('Your turn');
  });

  test('sound can be muted, and stays so', async () => {
    const server = await startServer();
    const page = await openPage('about:blank');
    await page.addInitScript(() => {
      window.tones = 0;
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) {
        window.tones++;
        start.call(this, when);
      };
    });
    const tonesOfMove = async (key) => {
      await expect.poll(() => page.title()).toContain('Your turn');
      await page.getByRole('heading', { level: 1 }).click();
      await page.keyboard.press(key);
      await textOf(page.getByRole('log')).toContain('Computer (easy) sowed');
      const stateNow = async () => (await roomAt(page.url())).state;
      await expect.poll(stateNow).toMatchObject({ turn: 0 });
      // The tones come with the sowing, which is over once the board has caught up.
      await expectBoard(page, await stateNow());
      return page.evaluate(() => window.tones);
    };
    await page.goto(server.url);
    await button(region(page, 'Kalah'), 'Easy computer').click();
    expect(await tonesOfMove('2')).toBeGreaterThan(0);

    await button(page, 'Sound').click();
    await page.goto(server.url);
    await button(region(page, 'Kalah'), 'Easy computer').click();
    expect(await tonesOfMove('2')).toBe(0);
  });

  test('an unknown room has a page that leads to the lobby', async () => {
    const server = await startServer();
    const page = await openPage(`${server.url}/rooms/not-an-id`, PHONE);
    await textOf(page.locator('h1')).toBe('There is no such room');
    await page.goto(`${server.url}/rooms/${crypto.randomUUID()}`);
    await textOf(page.locator('h1')).toBe('There is no such room');
    await expectUsable(page);
    await page.getByRole('link', { name: 'Find a game in the lobby' }).click();
    await region(page, 'Kalah').waitFor();
  });
});
