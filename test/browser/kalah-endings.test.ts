import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { accessibilityProblems, noChromium, openPage } from '../support/browser.js';
import { HOUR_MS, MINUTE_MS } from '../support/clock.js';
import {
  CALM,
  clickPit,
  expectBoard,
  expectHeadline,
  playMoves,
  press,
  roomAt,
  startKalah,
  takeSeat,
} from '../support/kalah-page.js';

async function secondsOn(page) {
  const text = await page.locator('[role=timer][data-running=true]').textContent();
  const [minutes, seconds] = text.split(':').map(Number);
  return minutes * 60 + seconds;
}

/** Passes each message from the page to its server through `change`. */
const intercept = (page, change) =>
  page.routeWebSocket(/socket\.io/, (browser) => {
    const server = browser.connectToServer();
    browser.onMessage(async (text) => server.send(await change(text)));
  });

const ON_THE_CLOCK_S = 600;

const quickMatch = (url, prepare) => startKalah(url, 'Quick match', { clock: '10+5', prepare });

describe.skipIf(noChromium)('ending a game of Kalah', { timeout: 180_000 }, () => {
  test('a matched game ends on time, and is rematched with seats swapped', async () => {
    const { url, clock } = await startApp();
    const first = await quickMatch(url);
    await first.getByRole('button', { name: 'Play the computer instead' }).waitFor();
    const second = await quickMatch(url, (page) =>
      page.clock.setSystemTime(Date.now() + 3 * HOUR_MS),
    );
    const link = first.url();
    expect(second.url()).toBe(link);
    expect((await second.evaluate(() => Date.now())) - Date.now()).toBeGreaterThan(HOUR_MS);
    const watcher = await openPage(link, CALM);
    expect(await accessibilityProblems(second)).toEqual([]);
    await expect
      .poll(() => watcher.getByRole('timer').allTextContents())
      .toEqual(['10:00', '10:00']);

    await clickPit(first, 1);
    await clickPit(second, 1);
    // The browser that is three hours fast shows the time that the server counts.
    const shown = await secondsOn(second);
    const seenAt = clock.now();
    const { since } = (await roomAt(link)).state.clock.running;
    expect(shown).toBeGreaterThan(ON_THE_CLOCK_S - (seenAt - since) / 1000 - 1);
    await expect.poll(() => secondsOn(second)).toBeLessThan(shown);

    clock.skip(ON_THE_CLOCK_S * 1000);
    await expectHeadline(second, 'You won');
    await first.locator('.kalah-status', { hasText: 'You ran out of time' }).waitFor();
    await expect
      .poll(() => first.getByRole('timer').allTextContents())
      .toEqual(['10:00', '0:00.0']);

    await press(first, 'Rematch');
    await press(second, 'Accept the rematch');
    await expectHeadline(second, 'Your turn');
    const { next, seats } = await roomAt(link);
    for (const page of [first, second, watcher]) await page.waitForURL(`${url}/rooms/${next}`);
    await expectHeadline(watcher, `${seats[1].name} to move`);
    const { state } = await playMoves([second, first], { moves: 1 });
    await expectBoard(watcher, state);
  });

  test('a draw is declined and then agreed, and the rematch is resigned', async () => {
    const { url } = await startApp();
    const host = await startKalah(url, 'Invite a friend');
    const guest = await takeSeat(host.url());

    await press(host, 'Offer a draw');
    await guest.getByText('offers a draw').waitFor();
    expect(await accessibilityProblems(guest)).toEqual([]);
    await press(guest, 'Decline');
    await press(guest, 'Offer a draw');
    await press(host, 'Accept the draw');
    for (const page of [host, guest]) await expectHeadline(page, 'A draw');

    await press(host, 'Rematch');
    await press(guest, 'Accept the rematch');
    await expectHeadline(guest, 'Your turn');
    await press(guest, 'Resign');
    // The focus is on the harmless answer.
    await guest.keyboard.press('Enter');
    await clickPit(guest, 2);
    // The move redraws the panel, which could move a button from under a click.
    await expectHeadline(guest, 'to move');
    await press(guest, 'Resign');
    await press(guest, 'Yes, resign');
    await expectHeadline(host, 'You won');
    await guest.locator('.kalah-status', { hasText: 'You resigned' }).waitFor();
  });

  test('the win is claimed from an opponent who has not moved for ten minutes', async () => {
    const { url, clock } = await startApp();
    const host = await startKalah(url, 'Invite a friend');
    const guest = await takeSeat(host.url());
    await playMoves([host, guest], { moves: 2 });
    await expectHeadline(guest, 'Your turn');
    const claim = { name: 'Claim the win' };
    expect(await host.getByRole('button', claim).count()).toBe(0);

    clock.skip(10 * MINUTE_MS);
    await host.getByRole('button', claim).waitFor();
    expect(await guest.getByRole('button', claim).count()).toBe(0);
    await press(host, claim.name);
    await guest.locator('.kalah-status', { hasText: 'You did not move for ten minutes' }).waitFor();
  });

  test('a move that crosses an offer of a draw is still played', async () => {
    const { url } = await startApp();
    const host = await startKalah(url, 'Invite a friend');
    const guest = await takeSeat(host.url());
    let release;
    const offered = new Promise((resolve) => (release = resolve));
    await intercept(host, (text) => (text.includes('"sow"') ? offered.then(() => text) : text));
    await host.reload();

    await clickPit(host, 2);
    await press(guest, 'Offer a draw');
    await guest.getByRole('button', { name: 'Draw offered' }).waitFor();
    release();
    await expectHeadline(guest, 'Your turn');
  });
});
