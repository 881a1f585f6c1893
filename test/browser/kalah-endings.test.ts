import { describe, expect, test, vi } from 'vitest';
import { accessibilityProblems, noChromium, openPage } from '../support/browser.js';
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
import { startServer } from '../support/server.js';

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

/** The lobby's shortest clock is a minute, so its request is changed to one of eight seconds. */
const quickMatch = (url, { fastByMs }) =>
  startKalah(url, 'Quick match', {
    clock: '1+1',
    async prepare(page) {
      if (fastByMs) await page.clock.setSystemTime(Date.now() + fastByMs);
      await intercept(page, (text) => text.replace('"initialMs":60000', '"initialMs":8000'));
    },
  });

describe.skipIf(noChromium)('ending a game of Kalah', { timeout: 180_000 }, () => {
  test('a matched game ends on time, and is rematched with seats swapped', async () => {
    const { url } = await startServer();
    const first = await quickMatch(url, { fastByMs: 0 });
    await first.getByRole('button', { name: 'Play the computer instead' }).waitFor();
    const second = await quickMatch(url, { fastByMs: 3 * 3_600_000 });
    const link = first.url();
    expect(second.url()).toBe(link);
    expect((await second.evaluate(() => Date.now())) - Date.now()).toBeGreaterThan(3_600_000);
    const watcher = await openPage(link, CALM);
    expect(await accessibilityProblems(second)).toEqual([]);
    await expect
      .poll(() => watcher.getByRole('timer').allTextContents())
      .toEqual(['0:08.0', '0:08.0']);

    await clickPit(first, 1);
    await clickPit(second, 1);
    // The browser that is three hours fast shows the time that the server counts.
    const shown = await secondsOn(second);
    const seenAt = Date.now();
    const { since } = (await roomAt(link)).state.clock.running;
    expect(shown).toBeGreaterThan(8 - (seenAt - since) / 1000 - 1);
    await expect.poll(() => secondsOn(second)).toBeLessThan(shown);

    await expectHeadline(second, 'You won');
    await first.locator('.kalah-status', { hasText: 'You ran out of time' }).waitFor();
    await expect
      .poll(() => first.getByRole('timer').allTextContents())
      .toEqual(['0:08.0', '0:00.0']);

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
    const { url } = await startServer();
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
    await press(guest, 'Resign');
    await press(guest, 'Yes, resign');
    await expectHeadline(host, 'You won');
    await guest.locator('.kalah-status', { hasText: 'You resigned' }).waitFor();
  });

  test('the win is claimed from an opponent who has not moved for ten minutes', async () => {
    const server = await startServer();
    const host = await startKalah(server.url, 'Invite a friend');
    const guest = await takeSeat(host.url());
    await playMoves([host, guest], { moves: 2 });
    await expectHeadline(guest, 'Your turn');
    const claim = { name: 'Claim the win' };
    expect(await host.getByRole('button', claim).count()).toBe(0);

    await server.stop();
    const tenMinutesOn = 'const{now}=Date;Date.now=()=>now()+600000';
    vi.stubEnv('NODE_OPTIONS', `--import=data:text/javascript,${tenMinutesOn}`);
    await server.start().finally(() => vi.unstubAllEnvs());
    await host.getByRole('button', claim).waitFor();
    expect(await guest.getByRole('button', claim).count()).toBe(0);
    await press(host, claim.name);
    await guest.locator('.kalah-status', { hasText: 'You did not move for ten minutes' }).waitFor();
  });

  test('a move that crosses an offer of a draw is still played', async () => {
    const { url } = await startServer();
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
