import { describe, expect, it } from 'vitest';
import { KEY } from '../../shared/games/mario-run/keys.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { button, createRoom, expectUsable, rename, textOf } from './support/frame.js';
import { COURSE, notice, quit, roomOf, scriptedRun, shown } from './support/run.js';

/** Gives a function that tells what has been written on the canvas since it was last called. */
async function readCanvas(page) {
  await page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    globalThis.written = [];
    prototype.fillText = function (text, ...place) {
      globalThis.written.push(text.replace(/[\u2068\u2069]/g, ''));
      fillText.call(this, text, ...place);
    };
  });
  return () => page.evaluate(() => globalThis.written.splice(0));
}

const rowsOf = async (page) =>
  (await page.getByRole('row').allInnerTexts()).map((row) => row.split('\t').slice(0, 2));

describe.skipIf(noChromium)('a dare in Mario Run', { timeout: 180_000 }, () => {
  it('is a race with a ghost, and ends on a comparison that both can open', async () => {
    const server = await startApp();
    const ann = await scriptedRun(server, 'Ann');
    await ann.play({ keys: KEY.right, until: 180 });
    await ann.quit();

    const bo = await openPage(ann.link, PHONE);
    await rename(bo, 'Bo');
    await button(bo, 'Try to beat it').click();
    await notice(bo, 'To beat: 25 m by Ann');
    const link = bo.url();
    const { id } = await roomOf(server, bo);
    expect(link).toBe(`${server.url}/rooms/${id}?dare=${ann.id}`);
    await bo.reload();
    await notice(bo, 'To beat:');
    // As a list of games links to it.
    await bo.goto(`${server.url}/rooms/${id}`);
    await notice(bo, 'To beat:');
    expect(bo.url()).toBe(link);

    const written = await readCanvas(bo);
    await bo.keyboard.down('x');
    await expect.poll(written).toContain('Ann 26 m ›');
    await quit(bo);
    await bo.getByRole('heading', { name: 'Ann won by 25 m' }).waitFor();
    expect(await rowsOf(bo)).toEqual([
      ['Ann', '25 m'],
      ['You', '0 m'],
    ]);
    await expectUsable(bo);
    await button(bo, 'Share result').click();
    expect(await bo.getByLabel('Invite link').inputValue()).toBe(link);
    await textOf(bo.locator(':focus')).toContain('Copy');

    const darer = await ann.open(link);
    await darer.getByRole('heading', { name: 'You won by 25 m' }).waitFor();
    expect(await rowsOf(darer)).toEqual([
      ['You', '25 m'],
      ['Bo', '0 m'],
    ]);

    await button(bo, 'Same course').click();
    await notice(bo, 'To beat:');
  });

  it('says why there is no ghost, and lets the run be played', async () => {
    const server = await startApp();
    const own = await scriptedRun(server, 'Bo');
    const unfinished = await scriptedRun(server, 'Ann');
    const idOf = async (request) => (await createRoom(server, request)).split('/').at(-1);
    const otherRun = (options) => idOf({ game: 'mario-run', options: { ...COURSE, ...options } });
    const page = await own.open();
    for (const [id, problem] of [
      ['nowhere', 'is no longer there'],
      [await idOf({ game: 'kalah' }), 'is not a run'],
      [await otherRun({ seed: 7 }), 'on another course'],
      [await otherRun({ mode: 'infinity' }), 'in another mode'],
      [unfinished.id, 'is not over yet'],
    ]) {
      await page.goto(`${own.link}?dare=${id}`);
      await notice(page, problem);
    }
    await page.keyboard.down('x');
    await expect.poll(async () => (await shown(page)).tick).toBeGreaterThan(0);
    await quit(page);
    await notice(page, 'is not over yet');
    await unfinished.quit();
    await page.getByRole('heading', { name: 'A dead heat' }).waitFor();
  });
});
