import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { countStones, sow, startPosition } from '../../shared/games/kalah/board.js';
import { accessibilityProblems, noChromium, openPage, PHONE } from '../support/browser.js';
import {
  CALM,
  clickPit,
  createKalah,
  expectBoard,
  expectHeadline,
  listedMoves,
  playablePit,
  playMoves,
  roomAt,
  startKalah,
  takeSeat,
} from '../support/kalah-page.js';
import { findProgram, lacks } from '../support/programs.js';
import { startServer } from '../support/server.js';

const noCurl = lacks(findProgram(['curl']), 'install curl (apt-get install curl)');

describe.skipIf(noChromium)('playing Kalah', { timeout: 180_000 }, () => {
  test('two play from an invite link and a third watches, through a reload and a kill', async () => {
    const server = await startServer();
    const host = await startKalah(server.url, 'Invite a friend', { pits: 4, stones: 4 });
    const link = await host.getByLabel('Invite link').inputValue();
    const watcher = await openPage(link, CALM);
    await expectHeadline(watcher, 'Waiting for an opponent');
    const guest = await takeSeat(link, { ...CALM, ...PHONE });
    const players = [host, guest];

    await expect.poll(() => host.title()).toMatch(/^Your turn/);
    expect(await guest.title()).not.toMatch(/Your turn/);
    expect(await playablePit(watcher, 0).count()).toBe(0);
    await playMoves(players, { moves: 3 });
    await guest.reload();
    await playMoves(players, { moves: 2 });
    expect(await accessibilityProblems(guest)).toEqual([]);

    // A move that is made while the server is dead arrives once it is back, and counts once.
    const { state } = await roomAt(host.url());
    const pit = state.pits[state.turn].findIndex(Boolean);
    await expectBoard(players[state.turn], state);
    await server.stop('SIGKILL');
    await clickPit(players[state.turn], pit);
    await server.start();
    await expectBoard(watcher, sow(state, pit, 'always').position);

    const end = await playMoves(players);
    const { updates } = await (await fetch(`${server.url}/api/rooms/${end.id}/updates`)).json();
    const sown = updates.filter(({ events }) => events[0]?.type === 'sow');
    for (const page of [host, guest, watcher]) {
      await expectBoard(page, end.state);
      await expect.poll(() => listedMoves(page).count()).toBe(sown.length);
    }
    const { winner } = end.state;
    await expectHeadline(players[winner], 'You won');
    await expectHeadline(watcher, `${end.seats[winner].name} won`);
    expect(await accessibilityProblems(watcher)).toEqual([]);
  });

  test.skipIf(noCurl)('a game played with curl moves live on its page', async () => {
    const { url } = await startServer();
    async function curl(method, path) {
      const args = ['-sSf', '--noproxy', '*', '-X', method, `${url}/api/boards${path}`];
      return JSON.parse((await promisify(execFile)('curl', args)).stdout);
    }
    const positionOf = ({ playerOne, playerTwo }) => ({
      pits: [playerOne, playerTwo].map(({ pits }) => pits.map(({ stones }) => stones)),
      stores: [playerOne, playerTwo].map(({ house }) => house.stones),
    });

    let board = await curl('POST', '');
    const page = await openPage(`${url}/rooms/${board.id}`);
    await expectBoard(page, positionOf(board));
    for (let moves = 1; board.winner === null; moves++) {
      const { pits } = board.currentPlayer === 'ONE' ? board.playerOne : board.playerTwo;
      board = await curl('PUT', `/${board.id}/pits/${pits.find(({ stones }) => stones).id}`);
      // The rest come faster than they can be shown.
      if (moves <= 2) await expectBoard(page, positionOf(board));
    }
    await expectHeadline(page, `Player ${board.winner.toLowerCase()} won`);
    await expectBoard(page, positionOf(board));
  });

  test.each(['no-preference', 'reduce'])(
    'moves that come at once are shown in turn, with the motion setting %s',
    async (reducedMotion) => {
      const { url } = await startServer();
      const { id } = await (await fetch(`${url}/api/boards`, { method: 'POST' })).json();
      const move = (pit) => fetch(`${url}/api/boards/${id}/pits/${pit}`, { method: 'PUT' });
      await move('ONE');
      const page = await openPage(`${url}/rooms/${id}`, { reducedMotion });
      await listedMoves(page).waitFor();
      const seen = await page.locator('.kalah-board').evaluateHandle((board) => {
        const pictures = new Set();
        const note = () => {
          const counts = [...board.querySelectorAll('.count')].map((count) => count.textContent);
          pictures.add(counts.join(' '));
        };
        note();
        new MutationObserver(note).observe(board, { characterData: true, subtree: true });
        return pictures;
      });

      for (const pit of ['TWO', 'ONE', 'SIX']) await move(pit);
      await expectBoard(page, (await roomAt(page.url())).state);
      const pictures = await seen.evaluate((all) => [...all]);
      const isWhole = (picture) => countStones(picture.split(' ').map(Number)) === 72;
      expect(pictures.filter(isWhole)).toEqual([
        '0 7 7 7 7 7 1 6 6 6 6 6 6 0',
        '0 0 8 8 8 8 2 7 7 6 6 6 6 0',
        '1 0 8 8 8 8 2 0 8 7 7 7 7 1',
        '2 0 8 8 8 0 3 1 9 8 8 8 8 1',
      ]);
      expect(pictures.every(isWhole)).toBe(reducedMotion === 'reduce');
    },
  );

  test('two on one screen play by keyboard alone, and hear each move', async () => {
    const { url } = await startServer();
    const page = await startKalah(url, 'Two on one screen', { pits: 4, stones: 3 });
    await page.getByRole('button', { name: 'Player one, pit 1' }).focus();
    await page.keyboard.press('ArrowRight');
    await expect
      .poll(() => page.locator(':focus').getAttribute('aria-label'))
      .toBe('Player one, pit 2: 3 stones, moves again');
    await page.locator('.store.near', { hasText: 'Again' }).waitFor();
    await page.keyboard.press('Enter');
    await page
      .getByText('Player one sowed pit 2 and earned another move. Player one 1, Player two 0.')
      .waitFor();
    expect(await accessibilityProblems(page)).toEqual([]);

    const type = async (_, pit) => {
      await playablePit(page, pit).waitFor();
      await page.keyboard.press(String(pit + 1));
    };
    const { state } = await playMoves([page, page], { sow: type });
    await expectBoard(page, state);
    await expectHeadline(page, ['Player one won', 'Player two won'][state.winner]);
  });

  test('a held finger previews a capture without playing it, and a tap plays it', async () => {
    const { url } = await startServer();
    const position = { ...startPosition(3, 4), pits: [[1, 0, 2], Array(3).fill(4)] };
    const page = await openPage(
      await createKalah(url, { open: true, options: { position } }),
      PHONE,
    );
    const { x, y, width, height } = await playablePit(page, 0).boundingBox();
    const screen = await page.context().newCDPSession(page);
    const touch = (type, touchPoints, timestamp) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });

    // The touch is backdated, and no event can be older than its page.
    await page.waitForFunction(() => performance.now() > 600);
    const now = Date.now() / 1000;
    await touch('touchStart', [{ x: x + width / 2, y: y + height / 2 }], now - 0.6);
    await page.getByText('Take 5').waitFor();
    await touch('touchEnd', [], now);
    await page.getByText('Take 5').waitFor({ state: 'detached' });
    await expectBoard(page, position);

    await playablePit(page, 0).tap();
    await expectBoard(page, sow(position, 0, 'always').position);
    await expect.poll(() => listedMoves(page).allTextContents()).toEqual(['1×5']);
  });

  test('400 stones on eight pits all lie in their holes on a phone', async () => {
    const { url } = await startServer();
    const position = { ...startPosition(8, 1), stores: [0, 100] };
    position.pits[0][0] = 285;
    const page = await openPage(
      await createKalah(url, { open: true, options: { position } }),
      PHONE,
    );
    await expectBoard(page, position);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await playablePit(page, 0).tap();
    await expectBoard(page, sow(position, 0, 'always').position);
    expect(await accessibilityProblems(page)).toEqual([]);
  });
});
