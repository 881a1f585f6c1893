import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { stockClient } from '../support/client.js';
import { startServer, temporaryFolder } from '../support/server.js';
import {
  button,
  createRoom,
  expectToFit,
  expectUsable,
  HOST_SEALED_BIDS,
  readRoom,
  region,
  rename,
  roomIdOf,
  takeSeat,
  textOf,
} from './support/frame.js';

const stateIn = (panel) =>
  expect.poll(async () =>
    JSON.parse(await panel.getByRole('figure', { name: 'State' }).locator('pre').innerText()),
  );

const smallTargets = (page) =>
  page
    .locator('main :is(.button, .check, select, [type=range])')
    .evaluateAll((targets) =>
      targets
        .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
        .map(({ outerHTML }) => outerHTML),
    );

async function bid(panel, amount) {
  await panel.getByLabel('amount').fill(String(amount));
  await button(panel, 'Send').click();
}

describe.skipIf(noChromium)('the playground', { timeout: 180_000 }, () => {
  test('lets one person start a hosted game, play every seat and step back through it', async () => {
    const server = await startServer({ args: [HOST_SEALED_BIDS] });
    const page = await openPage(server.url, PHONE);
    const card = region(page, 'Sealed bids');
    await card.locator('summary').click();
    await card.getByLabel('players').fill('3');
    await card.getByLabel('prize').selectOption({ label: 'clock' });
    await card.getByLabel('Set reserve').check();
    await card.getByLabel('amount').fill('5');
    await expectUsable(page);
    await button(card, 'Start a game').click();

    const seats = [0, 1, 2].map((n) => region(page, `Seat ${n}`));
    const spectator = region(page, 'Spectator');
    for (const seat of seats.slice(1)) {
      await button(page, 'Take another seat').click();
      await seat.waitFor();
    }
    const { options } = await readRoom(server, roomIdOf(page));
    expect(options).toEqual({ players: 3, prize: 'clock', reserve: { amount: 5 } });

    await bid(seats[0], 7);
    await bid(seats[1], 9);
    await stateIn(seats[0]).toMatchObject({ bids: [7, 'sealed', null] });
    await page.reload();
    await stateIn(seats[1]).toMatchObject({ bids: ['sealed', 9, null] });
    await stateIn(spectator).toMatchObject({ bids: ['sealed', 'sealed', null] });

    await bid(seats[0], 8);
    await textOf(seats[0].getByRole('alert')).toBe('You have made your bid.');
    await expectUsable(page);
    expect(await smallTargets(page)).toEqual([]);
    await expect.poll(() => page.locator('.audience').count()).toBe(0);

    await seats[2].getByRole('combobox', { name: 'Action' }).selectOption({ label: 'pass' });
    await button(seats[2], 'Send').click();
    await stateIn(spectator).toMatchObject({ bids: [7, 9, 0] });
    await spectator.getByRole('slider', { name: 'History' }).press('ArrowLeft');
    await button(spectator, 'Previous').click();
    await stateIn(spectator).toMatchObject({ bids: ['sealed', null, null] });
  });

  test('fits long names, drops an old refusal, and keeps its seats in order', async () => {
    const server = await startServer({ args: [HOST_SEALED_BIDS] });
    const url = await createRoom(server, { game: 'sealed-bids', options: { players: 3 } });
    const page = await openPage(url, PHONE);
    const other = await stockClient(server.url);
    const roomId = roomIdOf(page);
    await rename(page, 'W'.repeat(40));
    await other.sit(roomId, 'Early');
    await takeSeat(page);
    await other.must('room:leave', { roomId });
    await button(page, 'Take another seat').click();
    const [first, second] = [region(page, 'Seat 0'), region(page, 'Seat 1')];
    await first.waitFor();
    await other.sit(roomId, 'M'.repeat(40));
    const titles = page.locator('.playground h2');
    await expect.poll(() => titles.allInnerTexts()).toEqual(['Seat 0', 'Seat 1', 'Spectator']);
    await expectToFit(page);
    await expect
      .poll(() => other.presence)
      .toMatchObject({ online: [true, true, true], spectators: 0 });

    await bid(first, 1);
    await bid(first, 2);
    await textOf(first.getByRole('alert')).toBe('You have made your bid.');
    await other.act(roomId, { type: 'pass' });
    await first.getByRole('alert').waitFor({ state: 'detached' });

    await bid(second, 3);
    await stateIn(region(page, 'Spectator')).toMatchObject({ bids: [1, 3, 0] });
    await other.must('room:rematch', { roomId });
    await textOf(first).toContain('wants a rematch');
    await expectToFit(page);
  });

  test('frees every seat that it took when the room is cancelled', async () => {
    const server = await startServer({ args: [HOST_SEALED_BIDS] });
    const url = await createRoom(server, { game: 'sealed-bids', options: { players: 4 } });
    const page = await openPage(url);
    const id = roomIdOf(page);
    await takeSeat(page);
    for (const seat of [1, 2]) {
      await button(page, 'Take another seat').click();
      await region(page, `Seat ${seat}`).waitFor();
    }
    await button(page, 'Cancel').click();
    await region(page, 'Sealed bids').waitFor();
    expect((await readRoom(server, id)).seats).toEqual([null, null, null, null]);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('takes raw JSON, and names what is wrong with it', async () => {
    const server = await startServer({ args: [HOST_SEALED_BIDS] });
    const page = await openPage(await createRoom(server, { game: 'sealed-bids' }));
    await takeSeat(page);
    await button(page, 'Take another seat').click();
    const seat = region(page, 'Seat 0');
    const send = async (text) => {
      await seat.getByLabel('Action as JSON').fill(text);
      await button(seat, 'Send').click();
    };
    await seat.getByLabel('Write JSON instead').check();
    await send('{ "type": ');
    await textOf(seat.getByRole('alert')).toBe('Action is not valid JSON.');
    await send('{ "type": "bid", "amount": -1 }');
    await textOf(seat.getByRole('alert')).toContain('amount');
    await send('{ "type": "bid", "amount": 12 }');
    await stateIn(seat).toMatchObject({ bids: [12, null] });
  });

  test('follows a change of the rules across a restart, and says when one throws', async () => {
    const file = join(temporaryFolder(), 'game.mjs');
    const original = new URL('support/sealed-bids.js', import.meta.url);
    const writeGame = (changes) =>
      writeFileSync(
        file,
        `import game from '${original}'; export default { ...game, ${changes} };`,
      );
    writeGame('');
    const until = Date.now() + 3_600_000;
    const server = await startServer({ args: [`--game=${file}`] });
    const page = await openPage(await createRoom(server, { game: 'sealed-bids' }));
    await takeSeat(page);
    await button(page, 'Take another seat').click();
    const spectator = region(page, 'Spectator');
    await bid(region(page, 'Seat 0'), 1);
    await stateIn(spectator).toMatchObject({ bids: ['sealed', null] });

    writeGame(`view: () => ({ until: ${until} }), act: () => null.state`);
    await server.stop();
    await server.start();
    await stateIn(spectator).toEqual({ until });
    await textOf(region(page, 'Seat 1').getByRole('timer')).toMatch(/^until is in 3\d{3} s$/);
    await bid(region(page, 'Seat 1'), 2);
    await textOf(region(page, 'Seat 1').getByRole('alert')).toContain('The server’s log');
  });

  test('takes players and spectators to a rematch, and leaves the old game to review', async () => {
    const server = await startServer({ args: [HOST_SEALED_BIDS] });
    const url = await createRoom(server, { game: 'sealed-bids' });
    const pages = [await openPage(url), await openPage(url), await openPage(url)];
    const [ann, bob, watcher] = pages;
    await takeSeat(ann);
    await takeSeat(bob);
    await bid(region(ann, 'Seat 0'), 1);
    await bid(region(bob, 'Seat 1'), 2);
    await textOf(watcher.getByRole('main')).toContain('The game is over');
    await button(ann, 'Rematch').click();
    await button(bob, 'Accept the rematch').click();

    await expect.poll(() => ann.url()).not.toBe(url);
    for (const page of pages) await page.waitForURL(ann.url());
    await region(ann, 'Seat 1').waitFor();
    await textOf(watcher.locator('.audience')).toContain('You are watching');
    await textOf(ann.locator('.audience')).toContain('1 watching');

    await watcher.goBack();
    await stateIn(region(watcher, 'Spectator')).toMatchObject({ bids: [1, 2] });
    expect(watcher.url()).toBe(url);
    await watcher.getByRole('link', { name: 'Go to the next game' }).click();
    await watcher.waitForURL(ann.url());
  });
});
