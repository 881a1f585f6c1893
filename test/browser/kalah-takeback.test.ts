import { describe, expect, test } from 'vitest';
import { sow, startPosition } from '../../shared/games/kalah/board.js';
import { startApp } from '../support/app.js';
import { accessibilityProblems, noChromium, openPage } from '../support/browser.js';
import { http } from '../support/client.js';
import {
  CALM,
  clickPit,
  createKalah,
  expectBoard,
  expectHeadline,
  expectMoves,
  listedMoves,
  playablePit,
  playMoves,
  press,
  roomAt,
  seatTwo,
  startKalah,
} from '../support/kalah-page.js';
import { badNetwork } from '../support/network.js';
import { button, region, textOf } from './support/frame.js';

const after = (...pits) =>
  pits.reduce((position, pit) => sow(position, pit, 'always').position, startPosition(6, 6));
const status = (page) => textOf(page.locator('.kalah-status'));

describe.skipIf(noChromium)('taking back in Kalah', { timeout: 180_000 }, () => {
  test('a game is aborted, and in its rematch moves are taken back for all who look', async () => {
    const { url } = await startApp();
    const [bo, ann] = await seatTwo(url, { clock: { initialMs: 600_000 } });
    await clickPit(bo, 2);
    await press(ann, 'Abort');
    await expectHeadline(bo, 'Aborted');
    expect(await bo.getByText('called off').count()).toBe(0);
    const lobby = await bo.context().newPage();
    await lobby.goto(url);
    await textOf(region(lobby, 'Your games')).toMatch(/Called off\s+Ended before both had moved/);
    await lobby.close();
    await press(ann, 'Rematch');
    await press(bo, 'Accept the rematch');

    await clickPit(ann, 0);
    await clickPit(ann, 1);
    await clickPit(bo, 2);
    await button(ann, 'Abort').waitFor({ state: 'detached' });
    await press(ann, 'Take back');
    await press(bo, 'Decline');
    await status(ann).toContain('declined the takeback');
    await clickPit(ann, 3);

    const network = await badNetwork({ url });
    const watcher = await openPage(ann.url().replace(url, network.url));
    await expectMoves(watcher, ['1', '2', '3', '4']);
    network.cut();
    await listedMoves(bo).last().click();
    await expectHeadline(bo, 'Move 4 of 4');
    await press(ann, 'Take back');
    await button(bo, 'Accept the takeback').waitFor();
    expect(await accessibilityProblems(bo)).toEqual([]);
    await press(bo, 'Accept the takeback');
    await expectBoard(ann, after(0, 1, 2));
    await press(ann, 'Take back');
    await press(bo, 'Accept the takeback');
    await status(ann).toContain('You took back a move, and the one after it');
    await expectHeadline(bo, 'Now');

    network.down = false;
    await ann.reload();
    for (const page of [ann, bo, watcher]) {
      await expectMoves(page, ['1']);
      await expectBoard(page, after(0));
      await page.locator('[data-side="0"] [data-running=true]').waitFor();
    }
    await clickPit(ann, 4);
    await expectMoves(watcher, ['1', '5']);
    await expectBoard(watcher, after(0, 4));
  });

  test('the computer gives a move back at once, and plays on from there', async () => {
    const { url } = await startApp();
    const page = await startKalah(url, 'Easy computer', { pits: 4, stones: 3 });
    for (const pit of [0, 0, 2]) {
      await clickPit(page, pit);
      await expect.poll(() => listedMoves(page).count()).toBeGreaterThan(1);
      await press(page, 'Take back');
      await expectMoves(page, []);
      await expectBoard(page, startPosition(4, 3));
    }
    await playMoves([page, null]);
    const moves = await listedMoves(page).count();
    await press(page, 'Review');
    await page
      .getByText(/0 mistakes|\d blunder/)
      .first()
      .waitFor();
    await expectHeadline(page, `Move 1 of ${moves}`);
  });

  test('on a board of the REST API, a move is undone, a draw agreed, and the rematch is a board', async () => {
    const { url } = await startApp();
    const boards = `${url}/api/boards`;
    const { id } = (await http(boards, 'POST')).body;
    const { body: first } = await http(`${boards}/${id}/pits/ONE`, 'PUT');
    await http(`${boards}/${id}/pits/TWO`, 'PUT');
    const page = await openPage(`${url}/rooms/${id}`, CALM);
    await press(page, 'Take back');
    await expectMoves(page, ['1']);
    expect((await http(`${boards}/${id}`)).body).toEqual(first);

    await press(page, 'Offer a draw');
    await press(page, 'Decline');
    await status(page).toContain('Player two declined the draw');
    await press(page, 'Offer a draw');
    await press(page, 'Accept the draw');
    await expectHeadline(page, 'A draw');

    await press(page, 'Rematch');
    await expectHeadline(page, 'Player one to move');
    const { body: all } = await http(boards);
    expect(all.map((board) => board.winner)).toEqual(['DRAW', null]);
    await http(`${boards}/${all[1].id}/pits/THREE`, 'PUT');
    await expectBoard(page, after(2));
  });

  test('a double press of a key, a mouse or a finger is one move', async () => {
    const { url } = await startApp();
    // After a lap the pit is not empty, and the same side moves again.
    const position = { ...startPosition(3, 4), pits: [[10, 4, 4], Array(3).fill(4)] };
    const link = await createKalah(url, { open: true, options: { position } });
    const page = await openPage('about:blank', { ...CALM, hasTouch: true });
    await page.clock.install();
    await page.goto(link);
    const { x, y, width, height } = await playablePit(page, 0).boundingBox();
    const centre = [x + width / 2, y + height / 2];
    await page.clock.pauseAt(Date.now() + 2000);

    async function pressTwice(once, moves) {
      await once();
      await expectMoves(page, moves);
      await page.clock.runFor(150);
      await once();
      await page.clock.runFor(100);
    }
    const takeBack = () => button(page, 'Take back').dispatchEvent('click');
    for (const once of [() => page.mouse.click(...centre), () => page.touchscreen.tap(...centre)]) {
      await pressTwice(once, ['1']);
      await pressTwice(takeBack, []);
    }
    await pressTwice(() => page.keyboard.press('2'), ['2']);
    await pressTwice(() => page.keyboard.press('1'), ['2', '1']);
    await pressTwice(takeBack, ['2']);
    await page.clock.resume();

    await button(page, 'Resign').click();
    await button(page, 'Yes, resign').dispatchEvent('click', { detail: 2 });
    await press(page, 'Keep playing');
    await press(page, 'Offer a draw');
    await button(page, 'Accept the draw').waitFor();
    expect((await roomAt(link)).seq).toBe(8);
  });
});
