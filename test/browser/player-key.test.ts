import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import {
  button,
  createRoom,
  expectUsable,
  readRoom,
  region,
  rename,
  roomIdOf,
  takeSeat,
  textOf,
} from './support/frame.js';

const table = (page) => region(page, 'At the table');

async function showKey(page) {
  await page.getByRole('button', { name: 'Your name and key' }).click();
  await page.getByText('Carry your games to another browser').click();
  return page.getByLabel('Your player key').inputValue();
}

async function useKey(page, key) {
  await page.getByLabel('Key from another browser').fill(key);
  await button(page, 'Use key').click();
}

const reloadsAfter = (page, step) => Promise.all([page.waitForEvent('load'), step()]);

/** A Kalah room in which Ann sits at home, and a phone that has it open. */
async function annAndPhone() {
  const server = await startApp();
  const url = await createRoom(server, { game: 'kalah' });
  const [home, phone] = [await openPage(url), await openPage(url, PHONE)];
  await rename(home, 'Ann');
  await takeSeat(home);
  return { server, url, phone, annsKey: await showKey(home) };
}

describe.skipIf(noChromium)('a player key', () => {
  test('carries a seat to another browser, which can go back to its own', async () => {
    const { phone, annsKey } = await annAndPhone();
    const ownKey = await showKey(phone);
    await useKey(phone, 'too short');
    await textOf(phone.getByRole('alert')).toBe('A player key has 22 to 128 characters.');
    await expectUsable(phone);
    await useKey(phone, ` ${annsKey.slice(0, 16).toUpperCase()} ${annsKey.slice(16)}\t`);
    await textOf(table(phone)).toContain('Ann (you)');

    expect(await showKey(phone)).toBe(annsKey);
    await button(phone, 'Go back to the earlier key').click();
    await button(phone, 'Take a seat').waitFor();
    expect(await showKey(phone)).toBe(ownKey);
  });

  test('that is mistyped gets a warning, and never costs the browser its own', async () => {
    const { server, phone, annsKey } = await annAndPhone();
    await rename(phone, 'Bo');
    await takeSeat(phone);
    const ownKey = await showKey(phone);
    await useKey(phone, annsKey.slice(1));
    await textOf(phone.getByRole('alert')).toContain('That key has no games');
    await expectUsable(phone);
    await reloadsAfter(phone, () => button(phone, 'Use it anyway').click());
    await showKey(phone);
    await useKey(phone, annsKey);
    await textOf(table(phone)).toContain('Ann (you)');

    await showKey(phone);
    await expectUsable(phone);
    await phone
      .getByRole('group')
      .filter({ hasText: /^\w+… Bo, 1 game/ })
      .getByRole('button')
      .click();
    await textOf(table(phone)).toContain('Bo (you)');
    expect(await showKey(phone)).toBe(ownKey);
    expect((await readRoom(server, roomIdOf(phone))).seq).toBe(2);
  });

  test('is followed by the browser’s other tabs', async () => {
    const { server, url, phone, annsKey } = await annAndPhone();
    await rename(phone, 'Bo');
    await takeSeat(phone);
    const tab = await phone.context().newPage();
    await tab.goto(url);
    await textOf(table(tab)).toContain('Bo (you)');

    await showKey(phone);
    await reloadsAfter(tab, () => useKey(phone, annsKey));
    await textOf(table(tab)).toContain('Ann (you)');
    expect((await readRoom(server, roomIdOf(tab))).seats).toEqual([
      { name: 'Ann' },
      { name: 'Bo' },
    ]);
  });
});
