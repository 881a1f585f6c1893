import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { badNetwork } from '../support/network.js';
import { button, expectUsable, readRoom, region, roomIdOf, textOf } from './support/frame.js';

const CANCELLED = 'This invitation was cancelled';
const seatsOf = (server, id) => expect.poll(async () => (await readRoom(server, id)).seats);

async function invite(page) {
  await button(region(page, 'Kalah'), 'Invite a friend').click();
  await page.getByText('Waiting for a friend').waitFor();
  return roomIdOf(page);
}

describe.skipIf(noChromium)('cancelling an invitation', { timeout: 180_000 }, () => {
  test('works with a second tab open, and tells whoever is there or comes', async () => {
    const server = await startApp();
    const host = await openPage(server.url);
    await region(host, 'Kalah').locator('summary').click();
    await region(host, 'Kalah').getByLabel('Invitations, for anyone to join').check();
    const id = await invite(host);
    const link = host.url();
    const tab = await host.context().newPage();
    await tab.goto(link);
    const friend = await openPage(link, PHONE);
    await button(friend, 'Take a seat').waitFor();
    const stranger = await openPage(server.url);
    await button(stranger, 'Join').waitFor();
    await stranger.route('**/api/rooms?*', () => undefined);

    await button(tab, 'Cancel').click();
    await textOf(region(tab, 'Your games')).toContain('Cancelled');
    await button(stranger, 'Join').click();
    for (const page of [host, friend, stranger]) await textOf(page.locator('h1')).toBe(CANCELLED);
    await friend.reload();
    await textOf(friend.locator('h1')).toBe(CANCELLED);
    await expectUsable(friend);
    await friend.getByRole('link', { name: 'Find a game' }).click();
    await textOf(region(friend, 'Live now')).toContain('The other tables are quiet');
    await seatsOf(server, id).toEqual([null, null]);
  });

  test('during an outage takes effect when the server is back', async () => {
    const server = await startApp();
    const network = await badNetwork(server);
    const page = await openPage(network.url);
    const id = await invite(page);
    network.cut();
    await page.getByText('Reconnecting…').waitFor();
    await button(page, 'Cancel').click();
    await region(page, 'Kalah').waitFor();
    network.down = false;
    await seatsOf(server, id).toEqual([null, null]);
    await textOf(region(page, 'Your games')).toContain('Cancelled');
    expect(await page.getByRole('alert').count()).toBe(0);
  });
});
