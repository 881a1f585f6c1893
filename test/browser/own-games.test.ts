import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { sowing, stockClient } from '../support/client.js';
import { HOUR_MS } from '../support/clock.js';
import { clickPit } from '../support/kalah-page.js';
import { button, createRoom, expectUsable, region, textOf, tokenOf } from './support/frame.js';

const rows = (page) => region(page, 'Your games').getByRole('link');
const rowTexts = async (page) =>
  (await rows(page).allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));

describe.skipIf(noChromium)('“Your games”', { timeout: 180_000 }, () => {
  test('has the rooms without a seat that a closed browser made or played in', async () => {
    const server = await startApp();
    const page = await openPage(await createRoom(server, { game: 'kalah', open: true }));
    await clickPit(page, 1);
    await page.locator('.kalah-moves button').waitFor();
    await page.goto(server.url);
    await button(region(page, 'Kalah'), 'Two on one screen').click();
    await page.waitForURL(/rooms/);
    const shared = page.url();
    await page.goto(server.url);
    await region(page, 'Orchard').locator('summary').click();
    await region(page, 'Orchard').getByLabel('2 min').check();
    await region(page, 'Orchard').getByLabel('List it in the lobby').uncheck();
    await button(page, 'Plant an orchard').click();
    await page.waitForURL(/rooms/);

    const later = await openPage(server.url, { storageState: await page.context().storageState() });
    await expect
      .poll(() => rowTexts(later))
      .toEqual(
        [/^Orchard Watch/, /^Kalah Resume/, /^Kalah Resume/].map((row) =>
          expect.stringMatching(row),
        ),
      );
    await rows(later).nth(1).click();
    expect(later.url()).toBe(shared);
  });

  test('says who won, how and when, and pages past the newest 50', async () => {
    const server = await startApp();
    const page = await openPage(server.url, PHONE);
    const me = await stockClient(server.url, { token: await tokenOf(page) });
    const bo = await stockClient(server.url);
    async function play(options, ...actions) {
      const { id } = await me.create({ game: 'kalah', options });
      await me.sit(id, 'Ann');
      await bo.sit(id, 'Bo');
      for (const [player, action] of actions) {
        expect(await player.act(id, action)).toMatchObject({ ok: true });
      }
      return id;
    }
    const opening = [
      [me, sowing(1)],
      [bo, sowing(1)],
    ];
    const position = {
      pits: [
        [0, 0, 1],
        [1, 0, 0],
      ],
      stores: [5, 2],
      turn: 0,
    };
    await play({ position }, [me, sowing(2)]);
    await play({}, ...opening, [me, { type: 'resign' }]);
    await play({}, ...opening, [me, { type: 'offer-draw' }], [bo, { type: 'accept-draw' }]);
    await server.app.parlour.close(await play({}));
    for (let n = 0; n < 55; n++)
      await server.app.parlour.close((await me.create({ game: 'mario' })).id);
    await page.clock.setFixedTime(Date.now() + 2.5 * HOUR_MS);
    await page.reload();

    for (const shown of [5, 30, 55]) {
      await expect.poll(() => rows(page).count()).toBe(shown);
      await button(page, 'Show more').press('Enter');
      await expect.poll(() => rows(page).nth(shown).and(page.locator(':focus')).count()).toBe(1);
    }
    expect(await button(page, 'Show more').count()).toBe(0);
    expect((await rowTexts(page)).slice(55)).toEqual([
      'Kalah Called off with Bo 6 pits of 6 2 h ago',
      'Kalah Draw Drawn by agreement with Bo 6 pits of 6 2 h ago',
      'Kalah Lost Bo won by resignation with Bo 6 pits of 6 2 h ago',
      'Kalah Won You won 6–3 with Bo From a position 2 h ago',
    ]);
    await expectUsable(page);

    await me.create({ game: 'kalah', open: true });
    await textOf(rows(page).first()).toContain('Resume');
    expect(await rows(page).count()).toBe(60);
  });
});
