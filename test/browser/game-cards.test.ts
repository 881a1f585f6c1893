import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { startServer } from '../support/server.js';
import {
  button,
  expectUsable,
  HOST_SEALED_BIDS,
  readRoom,
  region,
  roomIdOf,
  textOf,
} from './support/frame.js';

/** Starts a game, gives its room, and opens the lobby afresh. */
async function start(server, page, game, way) {
  await button(region(page, game), way).click();
  await page.waitForURL(/rooms/);
  const room = await readRoom(server, roomIdOf(page));
  await page.goto(server.url);
  return room;
}

async function optionsOf(page, game) {
  await region(page, game).locator('summary').click();
  return region(page, game);
}

describe.skipIf(noChromium)('a game’s card', { timeout: 180_000 }, () => {
  test('lists no invitation unless asked to, and says which ways ignore the choice', async () => {
    const server = await startApp();
    const page = await openPage(server.url, PHONE);
    const ways = ['Easy computer', 'Invite a friend', 'Quick match', 'Two on one screen'];
    const listings = async () => {
      const listed = [];
      for (const way of ways) listed.push((await start(server, page, 'Kalah', way)).listed);
      return listed;
    };
    expect(await listings()).toEqual([true, false, true, false]);

    const card = await optionsOf(page, 'Kalah');
    await card.getByLabel('Invitations, for anyone to join').check();
    await card.getByLabel('Computer games, to watch').uncheck();
    await textOf(card).toContain('“Quick match” is always listed. “Two on one screen” is never');
    await expectUsable(page);
    expect((await card.getByLabel('3+2').boundingBox()).height).toBeGreaterThanOrEqual(44);
    expect(await listings()).toEqual([false, true, true, false]);

    await button(card, 'Quick match').click();
    await button(page, 'Play the computer instead').click();
    await textOf(region(page, 'At the table')).toContain('computer');
    expect(await readRoom(server, roomIdOf(page))).toMatchObject({ listed: false });
  });

  test('remembers its options, but for those that it does not offer', async () => {
    const server = await startServer({ args: [HOST_SEALED_BIDS] });
    const page = await openPage(server.url);
    const own = await optionsOf(page, 'Sealed bids');
    await own.getByRole('spinbutton').first().fill('3');
    const used = await start(server, page, 'Sealed bids', 'Start a game');
    const kalah = await optionsOf(page, 'Kalah');
    await kalah.getByLabel('Pits a side').fill('4');
    await kalah.getByLabel('3+2').check();
    await (await optionsOf(page, 'Mario')).getByRole('radio', { name: 'Infinity' }).check();
    await (await optionsOf(page, 'Mario Run')).getByLabel('Course number').fill('42');
    await (await optionsOf(page, 'Orchard')).getByLabel('Pear’s growth').fill('9');
    await page.evaluate(() => localStorage.setItem('parlour.option.mario-run.mode', '"gone"'));

    await page.reload();
    expect(await (await optionsOf(page, 'Kalah')).getByLabel('3+2').isChecked()).toBe(true);
    expect(Object.values(used.options)).toContain(3);
    for (const [game, way, options] of [
      ['Sealed bids', 'Start a game', used.options],
      ['Kalah', 'Invite a friend', { pits: 4, clock: { initialMs: 180_000 } }],
      ['Mario', 'Play Mario', { mode: 'infinity' }],
      ['Mario Run', 'Start a run', { mode: 'classic', seed: 42 }],
      ['Orchard', 'Plant an orchard', { pear: { growth: 9 }, oak: { growth: 10 } }],
    ]) {
      expect((await start(server, page, game, way)).options).toMatchObject(options);
    }
  });
});
