import { describe, expect, it } from 'vitest';
import { KEY } from '../../shared/games/mario-run/keys.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { button, expectToFit } from './support/frame.js';
import { COURSE, notice, quit, roomOf, scriptedRun, shown } from './support/run.js';

/** The run's controls that are small, off the screen or covered, and its notices that are cut off. */
const outOfReach = (page) =>
  page.locator('.run').evaluate((run) => {
    const frame = run.getBoundingClientRect();
    return [...run.querySelectorAll('button, a, input, .run-notice')].flatMap((part) => {
      const { top, bottom, left, right, width, height } = part.getBoundingClientRect();
      const isOnTop = (y) => part.contains(document.elementFromPoint((left + right) / 2, y));
      const fits = top >= frame.top && left >= frame.left && right <= frame.right;
      const fine = fits && Math.min(width, height) >= 44 && [top + 2, bottom - 2].every(isOnTop);
      return fine ? [] : (part.ariaLabel ?? part.textContent);
    });
  });

describe.skipIf(noChromium)('the controls of Mario Run', { timeout: 180_000 }, () => {
  it.each([
    [390, 720],
    [375, 553],
    [740, 280],
  ])(
    'are in reach of thumbs at %i×%i, which a run’s end does not trip up',
    async (width, height) => {
      const server = await startApp();
      // This mode has the longest scoreboard.
      const options = { ...COURSE, mode: 'reanimation' };
      const rival = await scriptedRun(server, 'Dapper Badger of the Far North', options);
      const run = await scriptedRun(server, 'Bo', options);
      await rival.quit();
      await run.play({ keys: KEY.right, until: 180 });
      const viewport = { width, height };
      const page = await run.open(`${run.link}?dare=${rival.id}`, { ...PHONE, viewport });
      const expectInReach = () => expect.poll(() => outOfReach(page)).toEqual([]);
      await notice(page, 'To beat:');
      await expectInReach();
      const pad = await Promise.all(
        ['Left', 'Right', 'Shoot', 'Jump'].map((name) => button(page, name).boundingBox()),
      );

      await button(page, 'Quit').tap();
      await notice(page, 'End this run for good?');
      await expectInReach();
      await button(page, 'Keep it').tap();
      expect((await roomOf(server, page)).status).toBe('playing');
      await quit(page);
      await expectInReach();

      const end = await shown(page);
      for (const { x, y, width, height } of pad) {
        await page.touchscreen.tap(x + width / 2, y + height / 2);
      }
      expect(await page.getByRole('slider').count()).toBe(0);
      expect(await shown(page)).toEqual(end);

      await button(page, 'Replay').tap();
      await expect.poll(async () => (await shown(page)).tick).toBeLessThan(end.tick);
      await expectInReach();
      await button(page, 'Last').tap();
      await notice(page, 'won by');
      await expectInReach();
      await expectToFit(page);
    },
  );

  it('keep the page still, start again on Enter, and leave a friend at the replay', async () => {
    const server = await startApp();
    const run = await scriptedRun(server, 'Ann');
    const page = await run.open(run.link, { viewport: { width: 700, height: 600 } });
    await notice(page, 'Move to start the run.');
    await page.evaluate(() => {
      globalThis.leftToBrowser = [];
      addEventListener('keydown', (event) => {
        if (!event.defaultPrevented) globalThis.leftToBrowser.push(event.code);
      });
    });
    await page.keyboard.down('ArrowDown');
    await expect.poll(async () => (await shown(page)).tick).toBeGreaterThan(30);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.evaluate(() => {
      new MutationObserver(() => {
        const ending = document.querySelector('.run-ending');
        if (ending) globalThis.firstTaps ??= getComputedStyle(ending).pointerEvents;
      }).observe(document.body, { childList: true, subtree: true });
    });
    await quit(page);
    expect(await page.evaluate(() => globalThis.firstTaps)).toBe('none');
    for (const key of ['ArrowDown', 'Space']) await page.keyboard.press(key);
    expect(await page.evaluate(() => globalThis.leftToBrowser)).toEqual([]);

    const friend = await openPage(run.link);
    await friend.getByRole('slider', { name: 'Time' }).fill('2');
    await page.keyboard.press('Enter');
    await notice(page, 'Move to start the run.');
    expect(page.url()).not.toBe(run.link);

    const offer = friend.getByRole('link', { name: 'Watch the next run' });
    await offer.waitFor();
    expect([friend.url(), (await shown(friend)).tick]).toEqual([run.link, 12]);
    await offer.click();
    await notice(friend, 'Waiting for the runner.');
    expect(friend.url()).toBe(page.url());
  });
});
