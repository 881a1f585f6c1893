import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { sowing, stockClient } from '../support/client.js';
import { CALM, clickPit, expectBoard, playMoves, roomAt } from '../support/kalah-page.js';
import { loseTail } from '../support/lost-tail.js';
import { badNetwork } from '../support/network.js';
import { runCli } from '../support/server.js';
import { button, createRoom, expectUsable, region, roomIdOf, textOf } from './support/frame.js';

describe.skipIf(noChromium)('the page, through an outage', () => {
  test('says that no game can start, and starts none later', async () => {
    const server = await startApp();
    const network = await badNetwork(server);
    const page = await openPage(network.url, PHONE);
    const kalah = region(page, 'Kalah');
    await region(page, 'Live now').waitFor();
    network.cut();
    for (const game of ['Kalah', 'Mario', 'Mario Run', 'Mario Race', 'Orchard']) {
      await textOf(region(page, game)).toContain('The server cannot be reached');
    }
    await button(kalah, 'Quick match').click({ force: true });
    await button(kalah, 'Invite a friend').press('Enter');
    await expectUsable(page);

    const stranger = await stockClient(server.url);
    await stranger.must('room:match', { game: 'kalah', name: 'Bo' });
    network.down = false;
    await textOf(region(page, 'Live now')).toContain('Bo');
    await button(kalah, 'Easy computer').click();
    await page.locator('.kalah-board').waitFor();
    expect((await server.app.parlour.list()).rooms).toMatchObject([
      { id: roomIdOf(page) },
      { status: 'waiting', seats: [{ name: 'Bo' }, null] },
    ]);
  });

  test('calls off a start that gets no answer, by a button or by itself', async () => {
    const server = await startApp();
    const network = await badNetwork(server);
    const page = await openPage('about:blank');
    await page.clock.install();
    await page.goto(network.url);
    const start = button(region(page, 'Kalah'), 'Easy computer');
    await region(page, 'Live now').waitFor();
    await page.clock.pauseAt((await page.evaluate('Date.now()')) + 1000);
    const hold = network.holdAnswers();
    await start.click();
    await expect
      .poll(async () => (await page.clock.runFor(100), button(page, 'Cancel').count()))
      .toBe(1);
    await button(page, 'Cancel').click();
    await start.click();
    await page.clock.fastForward(15_000);
    await textOf(page.getByRole('alert')).toContain('your game has not started');

    hold.release();
    await page.clock.resume();
    await button(region(page, 'Kalah'), 'Two on one screen').click();
    await page.locator('.kalah-board').waitFor();
    const { rooms } = await server.app.parlour.list({ status: 'playing' });
    expect(rooms).toMatchObject([{ open: true }]);
  });

  test.for([0, 3])('shows a restored game that has since had %i other moves', async (others) => {
    const server = await startApp();
    const network = await badNetwork(server);
    const page = await openPage(await createRoom(network, { game: 'kalah', open: true }), CALM);
    const [id, moveList] = [roomIdOf(page), page.locator('.kalah-moves')];
    await playMoves([page, page], { moves: 1 });
    const backup = join(dirname(server.database), 'backup.db');
    expect(await runCli(['backup', backup, `--database=${server.database}`]).exited).toBe(0);
    await expectBoard(page, (await playMoves([page, page], { moves: 2 })).state);

    network.cut();
    const restored = await startApp({ database: backup });
    const elsewhere = await stockClient(restored.url);
    for (let n = 0; n < others; n++) await elsewhere.act(id, sowing(5 - n));
    Object.assign(network, { target: restored.url, down: false });

    const fresh = await openPage(`${restored.url}/rooms/${id}`, CALM);
    await expectBoard(page, (await roomAt(fresh.url())).state);
    await clickPit(page, 2);
    await expect.poll(async () => (await roomAt(fresh.url())).seq).toBe(others + 2);
    const lists = () =>
      Promise.all([moveList, fresh.locator('.kalah-moves')].map((list) => list.innerText()));
    await expect.poll(async () => new Set(await lists()).size).toBe(1);
  });

  test('forgets the moves that the log has lost, with no drop to tell it', async () => {
    const server = await startApp();
    const url = await createRoom(server, { game: 'kalah', open: true });
    const page = await openPage(url, CALM);
    const moveList = (page) => page.locator('.kalah-moves').innerText();
    const kept = await playMoves([page, page], { moves: 1 });
    await expectBoard(page, (await playMoves([page, page], { moves: 2 })).state);

    await loseTail(server, roomIdOf(page), kept);
    await expectBoard(page, kept.state);
    await clickPit(page, 2);
    await expect.poll(async () => (await roomAt(url)).seq).toBe(kept.seq + 1);
    const fresh = await openPage(url, CALM);
    await expect.poll(async () => (await moveList(page)) === (await moveList(fresh))).toBe(true);
  });
});
