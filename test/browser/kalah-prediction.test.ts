import { describe, expect, test } from 'vitest';
import { sowingSteps, still } from '../../client/app/games/kalah/board/frames.js';
import { sow, startPosition } from '../../shared/games/kalah/board.js';
import { kalah, refuse } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage } from '../support/browser.js';
import {
  CALM,
  clickPit,
  createKalah,
  expectBoard,
  expectHeadline,
  expectMoves,
  playablePit,
  press,
  roomAt,
} from '../support/kalah-page.js';
import { badNetwork } from '../support/network.js';
import { delayingProxy } from '../support/proxy.js';

const START = startPosition(6, 6);
/** The first pit ends in the store, which earns another move. */
const AGAIN = sow(START, 0, 'always').position;
const PASSED = sow(AGAIN, 1, 'always').position;

/** A shared screen that is 300 ms from its server. */
async function openFarAway(context, options) {
  const { url } = await startApp(options);
  const network = await badNetwork({ url: await delayingProxy(new URL(url).port, 300) });
  const link = await createKalah(url, { open: true });
  const page = await openPage(link.replace(url, network.url), context);
  await playablePit(page, 0).waitFor();
  return { page, network, link };
}

/** Gives a function that lists the board's numbers, each time that they have changed. */
async function film(page) {
  const pictures = await page.locator('.kalah-board').evaluateHandle((board) => {
    const read = () => [...board.querySelectorAll('.count')].map((n) => n.textContent).join();
    const seen = [read()];
    new MutationObserver(() => {
      if (read() !== seen.at(-1)) seen.push(read());
    }).observe(board, { characterData: true, subtree: true });
    return seen;
  });
  return async () => (await pictures.jsonValue()).slice(1);
}

const pictureOf = ({ counts }) => counts.join();
const BOTH_MOVES = [...sowingSteps(START, 0, 'always'), ...sowingSteps(AGAIN, 1, 'always')];
const EVERY_PICTURE = [...new Set(BOTH_MOVES.map(({ frame }) => pictureOf(frame)))];

describe.skipIf(noChromium)('a move in Kalah, ahead of the server', () => {
  test('starts in the frame of its click, and with its extra move is animated once', async () => {
    const { page, network } = await openFarAway();
    const pictures = await film(page);
    const hold = network.holdAnswers();
    const atNextFrame = await playablePit(page, 0).evaluate(async (pit) => {
      pit.click();
      await new Promise(requestAnimationFrame);
      return pit.querySelector('.count').textContent;
    });
    expect(atNextFrame).toBe('0');
    await clickPit(page, 1);
    hold.release();

    await expectMoves(page, ['1', '2']);
    await expectBoard(page, PASSED);
    await playablePit(page, 0).waitFor();
    expect(await pictures()).toEqual(EVERY_PICTURE);
  });

  test('is shown to its player and to others while the history has not come', async () => {
    const { url } = await startApp();
    const link = await createKalah(url, { open: true });
    const pages = [await openPage(url), await openPage(url)];
    for (const page of pages) {
      await page.route(/\/updates\?/, () => undefined);
      await page.goto(link);
      await playablePit(page, 0).waitFor();
    }
    const films = await Promise.all(pages.map(film));
    await clickPit(pages[0], 0);
    await clickPit(pages[0], 1);

    for (const page of pages) await expectBoard(page, PASSED);
    for (const pictures of films) expect(await pictures()).toEqual(EVERY_PICTURE);

    await press(pages[0], 'Take back');
    for (const page of pages) {
      await expect.poll(() => page.locator('.kalah-status p').textContent()).toMatch('took back');
    }
  });

  test('is undone when it is refused, and takes its extra move along', async () => {
    const act = (state, action, context) =>
      action.pit === 0
        ? refuse('ILLEGAL_ACTION', 'Not that pit.')
        : kalah.act(state, action, context);
    const { page, network, link } = await openFarAway(CALM, { games: [{ ...kalah, act }] });
    const pictures = await film(page);
    const hold = network.holdAnswers();
    await clickPit(page, 0);
    await clickPit(page, 1);
    await expectBoard(page, PASSED);
    hold.release();

    await expectBoard(page, START);
    await expectHeadline(page, 'Player one');
    expect(await pictures()).toEqual([AGAIN, PASSED, START].map(still).map(pictureOf));
    await clickPit(page, 2);
    await expectMoves(page, ['3']);
    expect(await page.getByText('Not that pit.').count()).toBe(1);
    expect((await roomAt(link)).state).toMatchObject(sow(START, 2, 'always').position);
  });

  test('can be taken back before it is answered', async () => {
    const { page, network, link } = await openFarAway(CALM);
    await clickPit(page, 0);
    await expectMoves(page, ['1']);
    const hold = network.holdAnswers();
    await clickPit(page, 1);
    await press(page, 'Take back');
    hold.release();
    await expect.poll(async () => (await roomAt(link)).seq).toBe(3);
    await expectBoard(page, AGAIN);
  });
});
