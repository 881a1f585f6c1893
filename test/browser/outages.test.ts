import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { http, sowing, stockClient } from '../support/client.js';
import { CALM, clickPit, expectBoard, playMoves, roomAt } from '../support/kalah-page.js';
import { loseTail } from '../support/lost-tail.js';
import { badNetwork } from '../support/network.js';
import { runCli } from '../support/server.js';
import { button, createRoom, expectUsable, region, roomIdOf, textOf } from './support/frame.js';

describe.skipIf(noChromium)('the page, through an outage', () => {
  test('starts no game that was called off meanwhile', async () => {
    const server = await startApp();
    const network = await badNetwork(server);
    const page = await openPage(network.url, PHONE);
    const kalah = region(page, 'Kalah');
    await kalah.waitFor();
    network.cut();
    await page.getByText('Reconnecting…').waitFor();
    await button(kalah, 'Invite a friend').click();
    await button(kalah, 'Quick match').click();
    await page.getByText('Waiting for the server').waitFor();
    await expectUsable(page);
    await button(page, 'Cancel').click();

    const stranger = await stockClient(server.url);
    await stranger.must('room:match', { game: 'kalah', name: 'Bo' });
    network.down = false;
    await textOf(region(page, 'Live now')).toContain('Bo');
    await page.getByText('Reconnecting…').waitFor({ state: 'hidden' });
    await button(kalah, 'Easy computer').click();
    await page.locator('.kalah-board').waitFor();
    expect((await http(`${server.url}/api/rooms`)).body.rooms).toMatchObject([
      { id: roomIdOf(page) },
      { status: 'waiting', seats: [{ name: 'Bo' }, null] },
    ]);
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
