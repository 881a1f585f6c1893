import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { stockClient } from '../support/client.js';
import { FAMILY } from '../support/names.js';
import { badNetwork } from '../support/network.js';
import {
  button,
  createRoom,
  expectUsable,
  readRoom,
  region,
  rename,
  takeSeat,
  textOf,
  tokenOf,
} from './support/frame.js';

const ownName = (page) => page.getByRole('button', { name: 'Your name and key' });
const field = (page) => page.getByRole('textbox', { name: 'Name', exact: true });

describe.skipIf(noChromium)('a name', () => {
  test('is cut between emoji, with a word of warning, and its first is the avatar', async () => {
    const page = await openPage(await createRoom(await startApp(), { game: 'kalah' }), PHONE);
    await ownName(page).click();
    await field(page).fill(FAMILY.repeat(45));
    await page.getByText('A name has at most 40 characters').waitFor();
    await expectUsable(page);
    await button(page, 'Save').click();
    await takeSeat(page);

    const people = region(page, 'At the table');
    expect(await people.locator('bdi').textContent()).toBe(FAMILY.repeat(40));
    expect(await people.locator('.avatar').first().textContent()).toBe(FAMILY);
    await rename(page, '🇳🇴 Ola');
    await textOf(people.locator('.avatar').first()).toBe('🇳🇴');
  });

  test('reaches every seat in an unfinished room, from the lobby and through an outage', async () => {
    const server = await startApp();
    const network = await badNetwork(server);
    const page = await openPage(network.url);
    const me = await stockClient(server.url, { token: await tokenOf(page) });
    const ids = [];
    for (const bots of [{}, { 1: 'easy' }, { 1: 'easy' }]) {
      ids.push((await me.create({ game: 'kalah', bots })).id);
      await me.sit(ids.at(-1), 'Old');
    }
    await server.app.parlour.close(ids[2]);
    // These push the seats off the first page of the player's rooms.
    for (let n = 0; n < 50; n++) await me.create({ game: 'mario' });
    me.socket.disconnect();
    const names = () =>
      expect.poll(() =>
        Promise.all(ids.map(async (id) => (await readRoom(server, id)).seats[0]?.name)),
      );

    network.cut();
    await rename(page, 'Ann');
    network.down = false;
    await names().toEqual(['Ann', 'Ann', 'Old']);

    network.cut();
    await rename(page, 'Anna');
    await page.goto('about:blank');
    network.down = false;
    await page.goto(network.url);
    await names().toEqual(['Anna', 'Anna', 'Old']);

    await page.goto(`${network.url}/rooms/${ids[2]}`);
    await button(page, 'Rematch').click();
    await textOf(region(page, 'At the table')).toContain('Anna (you)');
  });

  test('is tidied, and one that will not do is not saved', async () => {
    const page = await openPage((await startApp()).url);
    await rename(page, '\u200B Ann\t\tLee');
    await expect.poll(() => ownName(page).locator('bdi').textContent()).toBe('Ann Lee');

    await ownName(page).click();
    for (const [name, objection] of [
      ['\u200B', 'Type a name that can be seen.'],
      ['a\x1Bb', 'A name may have no control characters.'],
    ]) {
      await field(page).fill(name);
      await button(page, 'Save').click();
      expect(await field(page).evaluate((input) => input.validationMessage)).toBe(objection);
    }
    await field(page).fill('Bo');
    await button(page, 'Save').click();
    await textOf(ownName(page)).toContain('Bo');
  });
});
