import { expect } from 'vitest';
import { legalPits } from '../../shared/games/kalah/board.js';
import { button, createRoom, readRoom } from '../browser/support/frame.js';
import { openPage } from './browser.js';

/** Context options that skip the sowing animation, for tests that play many moves. */
export const CALM = { reducedMotion: 'reduce' };

export const press = (page, name) => button(page, name).click();

/** The panel's heading: whose turn it is, the result, or the step of a review. */
export const headline = (page) => page.locator('.kalah-status h2').textContent();

export const expectHeadline = (page, text) => expect.poll(() => headline(page)).toMatch(text);

/** Opens the lobby, and starts a game by one of the ways on Kalah's card. */
export async function startKalah(url, way, { pits, stones, clock, prepare } = {}) {
  const page = await openPage('about:blank', CALM);
  await prepare?.(page);
  await page.goto(url);
  const panel = page.locator('.start-panel', { hasText: 'Two on one screen' });
  if (pits ?? stones ?? clock) await panel.getByText('Options').click();
  if (pits) await panel.getByLabel('Pits a side').fill(String(pits));
  if (stones) await panel.getByLabel('Stones a pit').fill(String(stones));
  if (clock) await panel.getByLabel(clock).check();
  await press(panel, way);
  await page.locator('.kalah-board').waitFor();
  return page;
}

export async function takeSeat(link, context = CALM) {
  const page = await openPage(link, context);
  await press(page, 'Take a seat');
  await expectHeadline(page, /Your turn|to move/);
  return page;
}

/** For options that the lobby does not offer. */
export const createKalah = (url, request) => createRoom({ url }, { game: 'kalah', ...request });

/** Two people in a new game, by seat. `context` is the first one's. */
export async function seatTwo(url, options, context = CALM) {
  const link = await createKalah(url, { options });
  const first = await openPage(link, context);
  await press(first, 'Take a seat');
  await first.locator('.kalah-player .you').waitFor();
  const second = await takeSeat(link);
  await expectHeadline(first, 'Your turn');
  return [first, second];
}

export const listedMoves = (page) => page.getByRole('table', { name: 'Moves' }).getByRole('button');

export const expectMoves = (page, moves) =>
  expect.poll(() => listedMoves(page).allTextContents()).toEqual(moves);

/** The room behind a link, as that server has it. */
export function roomAt(link) {
  const [url, id] = link.split(/\/rooms\/|\?/);
  return readRoom({ url }, id);
}

/** The board by seat, twice: as its numbers say, and by counting the stones in each hole. */
export function readBoard(page) {
  return page.locator('.kalah-table').evaluate((table) => {
    const boxOf = (element) => element.getBoundingClientRect();
    const stones = [...table.querySelectorAll('.kalah-stone')].map(boxOf);
    const inside = (hole) => (stone) =>
      stone.left >= hole.left &&
      stone.right <= hole.right &&
      stone.top >= hole.top &&
      stone.bottom <= hole.bottom;
    const sides = table.lastElementChild.dataset.side === '0' ? ['near', 'far'] : ['far', 'near'];
    const read = (count) => {
      const rows = sides.map((side) => [...table.querySelectorAll(`.${side}`)].map(count));
      return { stores: rows.map((row) => row.pop()), pits: rows };
    };
    return {
      numbers: read((hole) => Number(hole.querySelector('.count').textContent)),
      stones: read((hole) => stones.filter(inside(boxOf(hole))).length),
    };
  });
}

export function expectBoard(page, { pits, stores }) {
  const board = { pits, stores };
  return expect.poll(() => readBoard(page)).toEqual({ numbers: board, stones: board });
}

/** A pit of the side to move, counted from 0, once this page may play it. */
export const playablePit = (page, pit) =>
  page.getByRole('button', { name: new RegExp(`, pit ${pit + 1}: `), disabled: false });

export const clickPit = (page, pit) => playablePit(page, pit).click();

/**
 * Plays the first pit that it can for each side, until the game ends or `moves` are made, and gives
 * the room. `pages` is by seat, with `null` for the computer.
 */
export async function playMoves(pages, { moves = Infinity, sow = clickPit } = {}) {
  const anyPage = pages.find(Boolean);
  let room = await roomAt(anyPage.url());
  for (let made = 0; made < moves && room.status !== 'finished'; made++) {
    const { seq, state } = room;
    const page = pages[state.turn];
    if (page) {
      await expectBoard(page, state);
      await sow(page, legalPits(state)[0]);
    }
    await expect.poll(async () => (room = await roomAt(anyPage.url())).seq).toBeGreaterThan(seq);
  }
  return room;
}
