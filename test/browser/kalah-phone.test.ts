import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, PHONE } from '../support/browser.js';
import { MINUTE_MS } from '../support/clock.js';
import {
  CALM,
  clickPit,
  expectHeadline,
  listedMoves,
  playablePit,
  playMoves,
  press,
  seatTwo,
} from '../support/kalah-page.js';
import { button, expectToFit, expectUsable } from './support/frame.js';

const phone = (width, height) => ({ ...CALM, ...PHONE, viewport: { width, height } });

/** Waits until all these are on the screen at once, with nothing on top of them. */
async function expectOnScreen(...locators) {
  const isSeen = (element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const hit = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return hit(top + 2) && hit(bottom - 2) ? [] : [element.textContent];
  };
  const unseen = async () => {
    const found = await Promise.all(locators.map((each) => each.evaluate(isSeen)));
    return found.flat();
  };
  await expect.poll(unseen).toEqual([]);
}

/** Unlike Playwright's own tap, a finger scrolls nothing into view. */
async function tap(locator) {
  await expectOnScreen(locator);
  const { x, y, width, height } = await locator.boundingBox();
  await locator.page().touchscreen.tap(x + width / 2, y + height / 2);
}

/** Also checks that the board is in sight. */
const expectByTheBoard = (page, ...locators) =>
  expectOnScreen(page.locator('.kalah-board'), ...locators);

describe.skipIf(noChromium)('Kalah on a phone', { timeout: 180_000 }, () => {
  test.each([
    [360, 640],
    [740, 340],
  ])('at %i×%i, what must be noticed is by the board', async (width, height) => {
    const { url, clock } = await startApp();
    const [ann, bo] = await seatTwo(url, {}, phone(width, height));
    const notice = (text) => ann.locator('.kalah-notices').getByText(text);
    await tap(playablePit(ann, 2));
    await clickPit(bo, 2);
    await press(bo, 'Take back');
    await expectByTheBoard(ann, notice('asks to take back'), button(ann, 'Accept the takeback'));
    await tap(button(ann, 'Decline'));
    await press(bo, 'Offer a draw');
    await expectByTheBoard(ann, notice('offers a draw'), button(ann, 'Accept the draw'));
    await expectUsable(ann);
    await tap(playablePit(ann, 3));

    const link = bo.url();
    await bo.goto('about:blank');
    await expectByTheBoard(ann, notice(/has left\. You can claim the win in \d/));
    clock.skip(10 * MINUTE_MS);
    await expectByTheBoard(ann, button(ann, 'Claim the win'));
    await bo.goto(link);
    await notice('has not moved for ten minutes').waitFor();
    await tap(button(ann, 'Claim the win'));

    await press(bo, 'Rematch');
    await expectByTheBoard(ann, notice('wants a rematch'), button(ann, 'Accept the rematch'));
    await expectUsable(ann);
    await press(bo, 'Withdraw');
    await button(ann, 'Rematch').waitFor();
    for (const page of [ann, bo]) expect(await page.getByText('was declined').count()).toBe(0);
    await tap(button(ann, 'Rematch'));
    await press(bo, 'Decline');
    await expectByTheBoard(ann, notice('The rematch was declined.'));
    expect(await bo.getByText('was declined').count()).toBe(0);
  });

  test('the clocks and the controls of a review share the screen with the board', async () => {
    const { url } = await startApp();
    const [ann, bo] = await seatTwo(url, { clock: { initialMs: 600_000 } }, phone(750, 342));
    const clocks = await ann.getByRole('timer').all();
    expect(clocks).toHaveLength(2);
    await playMoves([ann, bo], {
      moves: 4,
      sow: (page, pit) => (page === ann ? tap(playablePit(ann, pit)) : clickPit(bo, pit)),
    });
    await expectByTheBoard(ann, ...clocks);

    for (const [width, height] of [
      [750, 342],
      [390, 720],
      [360, 640],
      [375, 553],
    ]) {
      await ann.setViewportSize({ width, height });
      // The first pick opens the review, and the second is made within it.
      for (const ply of [2, 1]) {
        await listedMoves(ann).nth(ply).click();
        await expectHeadline(ann, `Move ${ply + 1} of 4`);
        const controls = ['Previous', 'Next', 'Back to the game'].map((name) => button(ann, name));
        await expectByTheBoard(ann, ann.getByText('An earlier position'), ...controls, ...clocks);
      }
      await expectToFit(ann);
      await tap(button(ann, 'Back to the game'));
      await expectHeadline(ann, /Your turn|to move/);
      await expectByTheBoard(ann, ...clocks);
    }
  });
});
