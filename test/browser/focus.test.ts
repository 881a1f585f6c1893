import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage } from '../support/browser.js';
import { button, createRoom, region, textOf } from './support/frame.js';

const focused = (page) => page.locator(':focus');
const expectFocusOn = (locator) =>
  expect.poll(() => locator.evaluate((it) => it === document.activeElement)).toBe(true);

describe.skipIf(noChromium)('by keyboard', () => {
  test('the focus goes to each new page’s heading, and stays by a control that goes', async () => {
    const server = await startApp();
    const page = await openPage(server.url);
    await button(region(page, 'Kalah'), 'Invite a friend').press('Enter');
    await expectFocusOn(page.getByRole('heading', { level: 1, name: 'Kalah' }));

    const guest = await openPage(page.url());
    await guest.locator('.kalah-board').waitFor();
    await button(page, 'Copy').focus();
    await button(guest, 'Take a seat').press('Enter');
    for (const player of [page, guest]) await expectFocusOn(player.locator('.stage'));
    await page.keyboard.press('Tab');
    expect(await page.locator('.stage :focus').count()).toBe(1);

    await page.goBack();
    await expectFocusOn(page.getByRole('heading', { name: 'Pull up a chair.' }));

    const options = { intervalMs: 20, growths: 1 };
    await page.goto(await createRoom(server, { game: 'orchard', options }));
    const first = page.url();
    await button(page, 'Plant another').press('Enter');
    await page.waitForURL((url) => url.href !== first);
    await expectFocusOn(page.getByRole('heading', { level: 1, name: 'Orchard' }));
  });

  test('Back closes a dialog, and the wordmark adds no second lobby to the history', async () => {
    const page = await openPage((await startApp()).url);
    const entries = await page.evaluate('history.length');
    await page.getByRole('link', { name: 'Parlour' }).press('Enter');
    expect(await page.evaluate('history.length')).toBe(entries);
    await textOf(focused(page)).toBe('Parlour');

    await button(region(page, 'Kalah'), 'Two on one screen').click();
    await page.locator('.kalah-board').waitFor();
    await page.getByRole('button', { name: 'Your name and key' }).click();
    await page.getByRole('dialog').waitFor();
    await page.goBack();
    await page.locator('dialog').waitFor({ state: 'detached' });
    await expectFocusOn(page.getByRole('heading', { name: 'Pull up a chair.' }));
  });
});
