import { describe, expect, test } from 'vitest';
import { accessibilityProblems, noChromium, openPage, PHONE } from '../support/browser.js';
import { http } from '../support/client.js';
import {
  CALM,
  clickPit,
  expectBoard,
  expectHeadline,
  headline,
  listedMoves,
  playMoves,
  press,
  readBoard,
  roomAt,
  seatTwo,
  startKalah,
  takeSeat,
} from '../support/kalah-page.js';
import { badNetwork } from '../support/network.js';
import { startServer } from '../support/server.js';
import { expectInSight } from './support/frame.js';

const ANALYSIS = '**/api/kalah/analysis';

describe.skipIf(noChromium)('reviewing Kalah', { timeout: 180_000 }, () => {
  test('a game against the computer is reviewed, and played on from a mistake', async () => {
    const { url } = await startServer();
    const page = await startKalah(url, 'Hard computer', { pits: 4, stones: 3 });
    const { state: start } = await roomAt(page.url());
    const end = await playMoves([page, null]);
    await expectHeadline(page, `${end.seats[1].name} won`);

    await press(page, 'Review');
    await expectHeadline(page, /^Move 1 of/);
    await expectBoard(page, start);
    await page.keyboard.press('End');
    await expectBoard(page, end.state);
    // One move from the end, even a starved search finds the proof.
    await page.keyboard.press('ArrowLeft');
    await page.getByText(`${end.seats[1].name} would win by`).waitFor();
    await page.getByRole('slider', { name: 'Move' }).fill('1');
    await expectHeadline(page, /^Move 2 of/);

    await press(page, 'Next mistake');
    const comment = await page.getByText(/pit \d was better by/).textContent();
    const better = await page.locator('.pit', { hasText: 'Better' }).getAttribute('aria-label');
    expect(better).toContain(/pit \d/.exec(comment)[0]);
    const marked = page.getByRole('button', { name: /, (mistake|blunder)$/ });
    const dots = page.locator('.kalah-graph circle');
    await expect.poll(async () => (await marked.count()) - (await dots.count())).toBe(0);
    expect(await accessibilityProblems(page)).toEqual([]);
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await accessibilityProblems(page)).toEqual([]);

    const { numbers } = await readBoard(page);
    await press(page, 'Easy');
    await expectHeadline(page, 'Your turn');
    await expectBoard(page, numbers);
    const retry = await playMoves([page, null]);
    expect(retry).toMatchObject({ options: { position: numbers }, seats: [{}, { bot: 'easy' }] });
    expect(retry.id).not.toBe(end.id);
  });

  test('a game between people is analysed only once it is over, full queue or not', async () => {
    const { url } = await startServer();
    const host = await startKalah(url, 'Invite a friend');
    const guest = await takeSeat(host.url());
    await clickPit(host, 2);
    await clickPit(guest, 3);

    const watcher = await openPage(host.url(), CALM);
    let asked = 0;
    const error = { code: 'RATE_LIMITED', message: 'The queue is full.', retryAfterMs: 50 };
    await watcher.route(ANALYSIS, (route) => {
      asked++;
      return route.fulfill({ status: 429, json: { error } });
    });
    await watcher.getByRole('button', { name: 'sowed pit 4' }).click();
    await expectHeadline(watcher, 'Move 2 of 2');
    await watcher.keyboard.press('ArrowLeft');
    await expectHeadline(watcher, 'Move 1 of 2');
    expect(await watcher.getByText('Play the computer from here').count()).toBe(0);
    expect(asked).toBe(0);

    await press(host, 'Resign');
    await press(host, 'Yes, resign');
    await watcher.getByText('The computer is busy').waitFor();
    await watcher.unroute(ANALYSIS);
    await watcher.locator('.kalah-tally').waitFor();
    expect(await headline(watcher)).toBe('Move 1 of 2');
  });

  test('a player in a review is called back for a move, a draw and a rematch', async () => {
    const { url } = await startServer();
    const host = await startKalah(url, 'Invite a friend');
    const guest = await takeSeat(host.url());
    await clickPit(host, 2);
    await host.getByRole('button', { name: 'You sowed pit 3' }).click();
    await expectHeadline(host, 'Move 1 of 1');
    const call = host.locator('.kalah-prompt');
    expect(await call.getByText('your turn').count()).toBe(0);

    await clickPit(guest, 3);
    await call.getByText('It is your turn.').waitFor();
    await press(guest, 'Offer a draw');
    await call.getByText('offers a draw.').waitFor();
    await press(guest, 'Resign');
    await press(guest, 'Yes, resign');
    const watcher = await openPage(host.url(), CALM);
    await expectHeadline(watcher, 'Move 1 of 2');
    await press(guest, 'Rematch');
    await press(host, 'Accept the rematch');
    await expectHeadline(guest, 'Your turn');
    await expectHeadline(host, 'to move');
    expect(host.url()).toBe(guest.url());

    const offer = watcher.getByRole('link', { name: 'Go to the next game' });
    await offer.waitFor();
    expect(await headline(watcher)).toBe('Move 1 of 2');
    await offer.click();
    await watcher.waitForURL(guest.url());
  });

  test('the move list keeps the move on the board in sight', async () => {
    const { url } = await startServer();
    const { body: board } = await http(`${url}/api/boards`, 'POST');
    const pits = ['ONE', 'TWO', 'THREE', 'FOUR', 'FIVE', 'SIX'];
    for (let tries = 0; tries < 30; tries++) {
      await http(`${url}/api/boards/${board.id}/pits/${pits[tries % pits.length]}`, 'PUT');
    }
    const page = await openPage(`${url}/rooms/${board.id}`, { ...CALM, ...PHONE });
    const sheet = page.locator('.kalah-moves');
    const lit = sheet.locator('[aria-current=true]');
    await expectInSight(lit, sheet);
    expect(await sheet.evaluate((box) => box.scrollTop)).toBeGreaterThan(0);

    await lit.click();
    await expectHeadline(page, /^Move \d+ of/);
    await page.keyboard.press('Home');
    await expectHeadline(page, /^Move 1 of/);
    await expectInSight(lit, sheet);
    await page.keyboard.press('End');
    await expectInSight(sheet.getByRole('button').last(), sheet);
  });

  test('a review opens offline, goes on by itself, and keeps its place', async () => {
    const server = await startServer();
    const players = await seatTwo(server.url);
    await playMoves(players, { moves: 4 });
    await press(players[0], 'Resign');
    await press(players[0], 'Yes, resign');

    const network = await badNetwork(server);
    const link = players[0].url().replace(server.url, network.url);
    const page = await openPage(link, CALM);
    await listedMoves(page).first().waitFor();
    await page.waitForFunction(() =>
      ['js', 'css'].every((kind) =>
        performance.getEntries().some(({ name }) => new RegExp(`/review-.*${kind}$`).test(name)),
      ),
    );
    network.cut();
    await press(page, 'Review');
    await page.getByText('You are offline').waitFor();
    await press(page, 'Next');
    await press(page, 'Next');
    network.down = false;
    await page.locator('.kalah-tally').waitFor();
    expect(await page.getByText('You are offline').count()).toBe(0);

    await page.reload();
    await expectHeadline(page, 'Move 3 of 4');
    await press(page, 'Easy');
    await expectHeadline(page, 'Your turn');
    await page.goBack();
    await expectHeadline(page, 'Move 3 of 4');
    await page.goBack();
    await expectHeadline(page, 'won');
    await page.goForward();
    await expectHeadline(page, 'Move 3 of 4');

    await page.goto(`${link}?move=99`);
    await expectHeadline(page, 'The end');
    await press(page, 'Back to the game');
    await expectHeadline(page, 'won');
    expect(page.url()).toBe(link);
  });

  test('leaving a review gives up the request under way', async () => {
    const { url } = await startServer();
    const page = await startKalah(url, 'Easy computer');
    await clickPit(page, 0);
    await page.route(ANALYSIS, () => {});
    const asked = page.waitForRequest(ANALYSIS);
    await page.getByRole('button', { name: 'You sowed pit 1' }).click();
    await asked;
    const failed = page.waitForEvent('requestfailed');
    await press(page, 'Back to the game');
    expect((await failed).failure().errorText).toBe('net::ERR_ABORTED');
  });
});
