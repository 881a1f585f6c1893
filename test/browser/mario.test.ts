import { describe, expect, it } from 'vitest';
import { accessibilityProblems, noChromium, openPage, PHONE } from '../support/browser.js';
import { badNetwork } from '../support/network.js';
import { startServer } from '../support/server.js';
import { button, createRoom, expectUsable, readRoom, roomIdOf, takeSeat } from './support/frame.js';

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

/** The stage and every button are on the screen together, and a thumb can hit each button. */
async function expectAllInReach(page) {
  const problems = () =>
    page.locator('.mario-screen, .mario button').evaluateAll((parts) =>
      parts.flatMap((part) => {
        const { top, left, bottom, right, width, height } = part.getBoundingClientRect();
        const inSight = top > -1 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
        const whole = part.scrollWidth <= part.clientWidth;
        return inSight && whole && Math.min(width, height) >= 44 ? [] : part.textContent;
      }),
    );
  await expect.poll(problems).toEqual([]);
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

  it.for([
    [360, 640],
    [720, 340],
    [1280, 720],
  ])('is played at %i by %i through a cut, a reload and a restart', async ([width, height]) => {
    const server = await startServer();
    const network = await badNetwork(server);
    const url = await createRoom(network, { game: 'mario' });
    const page = await openPage(url, { ...(width < 1000 && PHONE), viewport: { width, height } });
    const hit = button(page, 'Hit');
    await takeSeat(page);
    await hit.waitFor();
    await expectAllInReach(page);

    network.cut();
    await page.getByText('Reconnecting').waitFor();
    await button(page, 'Fire flower').click();
    network.down = false;
    await figure(page, 'Fire Mario').waitFor();

    await page.reload();
    await figure(page, 'Fire Mario').waitFor();
    await expectAllInReach(page);

    await server.stop();
    await hit.click();
    await server.start();
    await figure(page, 'Mushroom Mario').waitFor();

    const place = await hit.boundingBox();
    for (let n = 0; n < 4; n++) await hit.click();
    await figure(page, 'Dead Mario').waitFor();
    await expect.poll(() => feed(page).count()).toBe(6);
    await page.mouse.move(0, 0);
    await expect
      .poll(() => hit.boundingBox().then(({ y }) => Math.abs(y - place.y)))
      .toBeLessThan(3);
    await expectAllInReach(page);
    await expectUsable(page);
  });

  it('takes letters from any keyboard, until they are turned off for every game', async () => {
    const server = await startServer();
    const page = await openPage(await createRoom(server, { game: 'mario', open: true }));
    const keys = page.getByRole('checkbox', { name: 'Play with letter and number keys' });
    await button(page, 'Hit').waitFor();
    await page.dispatchEvent('body', 'keydown', { key: 'ь', code: 'KeyM' });
    await figure(page, 'Mushroom Mario').waitFor();

    await keys.uncheck();
    await page.reload();
    await button(page, 'Hit').waitFor();
    expect(await page.locator('kbd, [aria-keyshortcuts]').count()).toBe(0);
    await press(page, 'f3');
    await button(page, 'Yoshi').press('Space');
    await figure(page, 'Mushroom Mario on Yoshi').waitFor();
    expect(await score(page, 'Points')).toBe('0/100');

    await page.goto(await createRoom(server, { game: 'kalah', open: true }));
    await page.locator('.stage button').first().waitFor();
    await press(page, '2');
    await keys.check();
    await press(page, '1');
    const pits = async () => (await readRoom(server, roomIdOf(page))).state.pits[0].slice(0, 2);
    await expect.poll(pits).toEqual([0, 7]);
  });

  it('lets anyone play in an open room', async () => {
    const server = await startServer();
    const page = await openPage(await createRoom(server, { game: 'mario', open: true }));
    await button(page, 'Ice flower').click();
    await figure(page, 'Ice Mario').waitFor();
    expect(await score(page, 'Power')).toBe('Ice');
  });
});
