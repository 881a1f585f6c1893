import { describe, expect, it } from 'vitest';
import { startApp } from '../support/app.js';
import { accessibilityProblems, noChromium, openPage, PHONE } from '../support/browser.js';
import { MINUTE_MS } from '../support/clock.js';
import { startServer } from '../support/server.js';
import { button, createRoom, expectInSight, expectUsable, rename } from './support/frame.js';

const lines = (page) => page.getByText(/^(Pear|Oak) tree is now [^.]*$/);
const drawnBranches = (page) =>
  Promise.all(['Pear', 'Oak'].map((name) => page.locator(`[data-tree=${name}] .branch`).count()));

describe.skipIf(noChromium)('the orchard page', { timeout: 180_000 }, () => {
  it('shows an early and a late viewer the same 30 growths, then plants another for both', async () => {
    const server = await startServer();
    const early = await openPage(server.url);
    const first = await createRoom(server, { game: 'orchard', options: { intervalMs: 200 } });
    await early.goto(first);
    await early.getByText('Trimmed after growth 10').waitFor();
    const late = await openPage(first, { ...PHONE, colorScheme: 'dark', reducedMotion: 'reduce' });

    for (const page of [early, late]) {
      await page.getByText('Trimmed after growth 30').waitFor();
      await expect.poll(() => drawnBranches(page)).toEqual([6, 12]);
      await expect.poll(() => page.locator('.cutting').count()).toBe(6);
      expect(await accessibilityProblems(page)).toEqual([]);
    }
    await expect.poll(() => lines(early).count()).toBe(60);
    const seen = await lines(early).allTextContents();
    expect([seen[0], seen[3], ...seen.slice(-2)]).toEqual([
      'Pear tree is now 3cm tall and has 0 branches',
      'Oak tree is now 10cm tall and has 1 branch',
      'Pear tree is now 84cm tall and has 6 branches',
      'Oak tree is now 138cm tall and has 12 branches',
    ]);
    await expect.poll(() => lines(late).allTextContents()).toEqual(seen);
    expect(await late.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await late.getByRole('button', { name: 'Plant another' }).click();
    await Promise.all([early, late].map((page) => page.waitForURL((url) => url.href !== first)));
    expect(early.url()).toBe(late.url());
    for (const page of [early, late]) await page.getByText(seen[0], { exact: true }).waitFor();
  });

  it('keeps the newest line in sight on a screen that changes, unless the reader looks back', async () => {
    const options = { intervalMs: 200, growths: 1000 };
    const link = await createRoom(await startServer(), { game: 'orchard', options });
    const page = await openPage(link, { reducedMotion: 'reduce' });
    const notes = page.getByRole('list', { name: 'Notes, oldest first' });
    const moreGrowths = async (more) => {
      const items = notes.getByRole('listitem');
      await items.nth((await items.count()) + more).waitFor();
    };
    const hiddenBelow = () =>
      notes.evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight);
    await moreGrowths(15);
    await page.setViewportSize(PHONE.viewport);
    await moreGrowths(2);
    await expect.poll(hiddenBelow).toBeLessThan(2);

    await notes.evaluate((list) => (list.scrollTop = 0));
    await moreGrowths(2);
    await expectInSight(lines(page).first(), notes);
  });

  it('has the trees, the newest note and the next planting on one screen of any size', async () => {
    const options = { intervalMs: 20 };
    const link = await createRoom(await startApp(), { game: 'orchard', options });
    for (const [width, height] of [
      [360, 640],
      [740, 340],
      [1280, 720],
    ]) {
      const page = await openPage(link, { ...PHONE, viewport: { width, height } });
      const parts = [
        page.locator('.orchard-scene'),
        page.getByText('Oak tree is now 138cm tall and has 12 branches', { exact: true }),
        button(page, 'Plant another'),
      ];
      const screen = { boundingBox: () => ({ y: 0, height }) };
      for (const part of parts) await expectInSight(part, screen);
    }
  });

  it('waits for a class that comes by code, until the teacher starts it or plants another', async () => {
    const { url, clock } = await startApp({ publicUrl: 'https://games.school.example' });
    const screen = { width: 1280, height: 720 };
    const teacher = await openPage(url, { viewport: screen });
    await rename(teacher, 'Ms Oak');
    await button(teacher, 'Plant for a class').click();
    const code = teacher.locator('.poster .code');
    const letters = await code.innerText();
    expect((await code.boundingBox()).height).toBeGreaterThan(screen.height / 8);
    for (const part of [teacher.locator('.poster'), button(teacher, 'Start growing')]) {
      await expectInSight(part, { boundingBox: () => ({ y: 0, ...screen }) });
    }

    clock.skip(10 * MINUTE_MS);
    const pupil = await openPage(url, PHONE);
    await pupil.getByLabel('Join with a code').fill(letters.toLowerCase());
    await pupil.keyboard.press('Enter');
    await pupil.getByText('Waiting for Ms Oak to start').waitFor();
    await teacher.reload();
    await teacher.getByText('1 person has joined').waitFor();
    for (const page of [teacher, pupil]) await expectUsable(page);
    expect(await lines(pupil).count()).toBe(0);

    await button(teacher, 'Start growing').click();
    await lines(pupil).first().waitFor();
    clock.skip(MINUTE_MS);
    await pupil.getByText('Fully grown', { exact: true }).waitFor();
    expect(await button(pupil, 'Plant another').count()).toBe(0);
    await button(teacher, 'Plant another').click();
    await pupil.getByText('Waiting for Ms Oak to start').waitFor();
    expect(await code.innerText()).toBe(letters);
  });

  it('starts from the lobby with a countdown, and keeps the oak ahead of the pear', async () => {
    const page = await openPage((await startServer()).url);
    const panel = page.locator('.start-panel', { hasText: 'Plant an orchard' });
    await panel.getByText('Options').click();
    await panel.getByRole('radio', { name: '2 min' }).check();
    await panel.getByRole('slider', { name: 'Pear’s growth' }).fill('9');
    await panel.getByRole('button', { name: 'Plant an orchard' }).click();

    await page.getByRole('timer').getByText('Growing starts in').waitFor();
    expect(await page.textContent('body')).toContain('the pear grows 9 cm and the oak 10 cm');
    expect(await lines(page).count()).toBe(0);
    expect(await accessibilityProblems(page)).toEqual([]);
  });
});
