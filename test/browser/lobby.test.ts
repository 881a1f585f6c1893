import { describe, expect, test } from 'vitest';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { startServer } from '../support/server.js';
import {
  button,
  expectUsable,
  readRoom,
  region,
  rename,
  roomIdOf,
  textOf,
} from './support/frame.js';

async function startKalah(page, way) {
  await button(region(page, 'Kalah'), way).click();
  await textOf(region(page, 'At the table')).toContain('(you)');
  return roomIdOf(page);
}

const toLobby = (page) => page.getByRole('link', { name: 'Back to the lobby' }).click();
const seatsOf = (server, id) => expect.poll(async () => (await readRoom(server, id)).seats);

describe.skipIf(noChromium)('the lobby', { timeout: 180_000 }, () => {
  test('gives somebody alone a game with one key, and fits a phone', async () => {
    const server = await startServer();
    const page = await openPage(server.url, PHONE);
    await region(page, 'Kalah').getByRole('button').first().press('Enter');
    await textOf(region(page, 'At the table')).toContain('computer');
    expect(await readRoom(server, roomIdOf(page))).toMatchObject({ status: 'playing' });
    await expect.poll(() => page.title()).toMatch(/Kalah · Parlour$/);

    await toLobby(page);
    await region(page, 'Your games').waitFor();
    for (const options of await page.locator('summary').all()) await options.press('Enter');
    await expectUsable(page);
  });

  test('shows only the games that the server offers', async () => {
    const server = await startServer({ args: ['--games=orchard'] });
    const page = await openPage(server.url);
    await expect
      .poll(() => page.locator('.game-card h2').allInnerTexts())
      .toEqual([expect.stringMatching(/orchard/i)]);
  });

  test('keeps a seat for its owner, while others join or watch with one click', async () => {
    const server = await startServer();
    const ann = await openPage(server.url, PHONE);
    await rename(ann, 'Ann');
    await region(ann, 'Kalah').locator('summary').click();
    await region(ann, 'Kalah').getByLabel('Invitations, for anyone to join').check();
    const roomId = await startKalah(ann, 'Invite a friend');
    await toLobby(ann);
    await region(ann, 'Your games').getByRole('link', { name: 'Waiting' }).click();
    await textOf(region(ann, 'At the table')).toContain('Ann (you)');

    const bob = await openPage(server.url);
    await rename(bob, 'Bob');
    await textOf(region(bob, 'Live now')).toContain('Ann');
    await button(region(bob, 'Live now'), 'Join').click();
    await textOf(region(ann, 'At the table')).toContain('Bob');
    await toLobby(ann);
    await textOf(region(ann, 'Your games')).toMatch(/Your turn.*with Bob/s);
    await expect.poll(() => ann.title()).toBe('Your turn · Parlour');

    const cy = await openPage(server.url);
    await region(cy, 'Live now').getByRole('link', { name: 'Watch' }).click();
    await textOf(cy.getByRole('main')).toContain('You are watching');
    await ann.getByRole('link', { name: 'A game is waiting for your move' }).click();
    await textOf(region(ann, 'At the table')).toContain('Ann (you)');
    expect([ann, bob, cy].map(roomIdOf)).toEqual([roomId, roomId, roomId]);
  });

  test('pairs a quick match that was reloaded, but not one that was left', async () => {
    const server = await startServer();
    const [ann, bob] = [await openPage(server.url), await openPage(server.url)];
    const left = await startKalah(ann, 'Quick match');
    await ann.goBack();
    await seatsOf(server, left).toEqual([null, null]);

    const roomId = await startKalah(bob, 'Quick match');
    await bob.reload();
    await textOf(bob.getByRole('main')).toContain('Looking for an opponent');
    expect(await startKalah(ann, 'Quick match')).toBe(roomId);
    await textOf(bob.getByRole('main')).not.toContain('Looking for an opponent');
  });

  test('offers the computer, with the same options, to somebody who waits', async () => {
    const server = await startServer();
    const page = await openPage(server.url, PHONE);
    await region(page, 'Kalah').locator('summary').click();
    await page.getByRole('slider', { name: 'Pits a side' }).fill('4');
    const sought = await startKalah(page, 'Quick match');
    await expectUsable(page);
    await button(page, 'Play the computer instead').click();
    await expect.poll(() => roomIdOf(page)).not.toBe(sought);
    expect(await readRoom(server, roomIdOf(page))).toMatchObject({
      options: { pits: 4 },
      seats: [{}, { bot: 'medium' }],
    });
    await seatsOf(server, sought).toEqual([null, null]);
  });
});

test.skipIf(noChromium)(
  'a lobby that nobody touches asks less often, until somebody does',
  async () => {
    const server = await startServer();
    const page = await openPage('about:blank');
    await page.clock.install();
    await page.addInitScript(() => {
      const send = window.fetch;
      window.asked = 0;
      window.fetch = async (url, options) => {
        if (!String(url).includes('live=true')) return send(url, options);
        window.asked++;
        return Response.json({ rooms: [], cursor: null });
      };
    });
    await page.goto(server.url);
    await expect.poll(() => page.evaluate('asked')).toBeGreaterThan(0);
    const askedWithin = async (seconds) => {
      const before = await page.evaluate('asked');
      for (let passed = 0; passed < seconds; passed += 3) await page.clock.runFor(3000);
      return (await page.evaluate('asked')) - before;
    };
    await askedWithin(60);
    expect(await askedWithin(60)).toBeLessThanOrEqual(3);
    await page.mouse.move(10, 10);
    expect(await askedWithin(30)).toBeGreaterThan(5);
  },
);
