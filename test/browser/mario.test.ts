import { describe, expect, it } from 'vitest';
import { accessibilityProblems, noChromium, openPage, PHONE } from '../support/browser.js';
import { startServer } from '../support/server.js';
import { button, createRoom } from './support/frame.js';

const figure = (page, name) => page.getByRole('img', { name, exact: true });
const score = (page, label) => page.locator(`dt:text-is("${label}") + dd`).textContent();
const feed = (page) => page.getByRole('list', { name: 'What happened' }).getByRole('listitem');

async function startMario(mode) {
  const page = await openPage((await startServer()).url);
  const panel = page.locator('.start-panel', { has: button(page, 'Play Mario') });
  await panel.getByText('Options').click();
  await panel.getByRole('radio', { name: mode }).check();
  await button(page, 'Play Mario').click();
  await button(page, 'Hit').waitFor();
  return page;
}

async function press(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

describe.skipIf(noChromium)('the Mario page', { timeout: 180_000 }, () => {
  it('lets a spectator follow Mario to his death, his revival and a new game', async () => {
    const player = await startMario('Classic');
    const first = player.url();
    await button(player, 'Fire flower').click();
    const spectator = await openPage(first, { ...PHONE, colorScheme: 'dark' });
    const bothSee = (name) =>
      Promise.all([player, spectator].map((page) => figure(page, name).waitFor()));
    await bothSee('Fire Mario');
    expect(await button(spectator, 'Hit').count()).toBe(0);

    await press(player, 'x3y');
    await bothSee('Fire Mario on Yoshi');
    await expect.poll(() => score(spectator, 'Points')).toBe('50/100');
    expect(await accessibilityProblems(player)).toEqual([]);

    await press(player, 'hhhhhh');
    await bothSee('Dead Mario');
    expect([await score(spectator, 'Lives'), await score(spectator, 'Points')]).toEqual([
      '0',
      '0/100',
    ]);
    expect(await button(spectator, 'New game').count()).toBe(0);
    for (const page of [player, spectator]) expect(await accessibilityProblems(page)).toEqual([]);

    await button(player, 'Life').click();
    await bothSee('Small Mario');
    await feed(spectator).getByText('Mario is back!').waitFor();
    expect((await feed(spectator).allTextContents()).reverse()).toEqual([
      'Found a fire flower.',
      'Shot fire.',
      'Collected 50 points.',
      'Found Yoshi.',
      'Hit, and Yoshi ran off.',
      'Hit, and became mushroom Mario.',
      'Hit, and became small Mario.',
      'Hit, and lost a life. Starts as small Mario with 2 lives.',
      'Hit, and lost a life. Starts as small Mario with 1 life.',
      'Hit, and lost a life. Mario is dead.',
      'Found a life. Gained 1 life. Mario is back! Starts as small Mario with 1 life.',
    ]);
    expect(await spectator.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await press(player, 'h');
    await button(player, 'New game').click();
    await Promise.all(
      [player, spectator].map((page) => page.waitForURL((url) => url.href !== first)),
    );
    expect(spectator.url()).toBe(player.url());
    await button(player, 'Mushroom').click();
    await bothSee('Mushroom Mario');
    await expect.poll(() => score(spectator, 'Lives')).toBe('3');
  });

  it('counts reanimations, and ends a star by itself', async () => {
    const player = await startMario('Reanimation');
    await press(player, 'hhh');
    // A star is too brief to poll for on a busy machine.
    const timers = await player.evaluateHandle(() => {
      const seen = [];
      new MutationObserver(() =>
        seen.push(document.querySelector('[role=timer]')?.textContent),
      ).observe(document.body, { subtree: true, childList: true, characterData: true });
      return seen;
    });
    await press(player, 's');
    await feed(player).getByText('The star faded.').waitFor();
    await figure(player, 'Small Mario').waitFor();
    await expect.poll(() => score(player, 'Reanimations')).toBe('1');
    expect(await timers.jsonValue()).toContainEqual(expect.stringMatching(/\d\.\d s/));
    await expect.poll(() => player.getByRole('timer').count()).toBe(0);
  });

  it('lets anyone play in an open room', async () => {
    const server = await startServer();
    const page = await openPage(await createRoom(server, { game: 'mario', open: true }));
    await button(page, 'Ice flower').click();
    await figure(page, 'Ice Mario').waitFor();
    expect(await score(page, 'Power')).toBe('Ice');
  });
});
