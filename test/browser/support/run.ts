import { expect, vi } from 'vitest';
import { TOKEN_KEY } from '../../../client/sdk/token.js';
import { unpackKeys } from '../../../shared/games/mario-run/keys.js';
import { openPage } from '../../support/browser.js';
import { stockClient } from '../../support/client.js';
import { button, readRoom } from './frame.js';

export const COURSE = { mode: 'classic', seed: 42 };

export const roomOf = (server, page) =>
  readRoom(server, new URL(page.url()).pathname.split('/').at(-1));

export const notice = (page, text) => page.locator('.run-notice').getByText(text).waitFor();

export async function shown(page) {
  const { tick, x, y } = await page.locator('.run').evaluate(({ dataset }) => ({ ...dataset }));
  const score = async (label) =>
    parseInt(await page.locator(`dt:text-is("${label}") + dd`).textContent());
  const [distance, points] = [await score('Distance'), await score('Points')];
  return { tick: Number(tick), x: Number(x), y: Number(y), distance, points };
}

/** Waits until the run stands still, and every page shows just that. */
export async function settle(server, pages) {
  async function look() {
    const { status, state } = await roomOf(server, pages[0]);
    const { tick, x, y, distance, mario, pausesAt } = state;
    const stored = { tick, x, y, distance, points: mario.points };
    expect(status === 'finished' || tick === pausesAt).toBe(true);
    for (const page of pages) expect(await shown(page)).toEqual(stored);
    return stored;
  }
  return vi.waitFor(look, { timeout: 30_000 });
}

export async function quit(page) {
  // Unlike the pause key, this cannot resume a run that a slow server has already stopped.
  await page.evaluate(() => globalThis.dispatchEvent(new Event('blur')));
  await button(page, 'Quit').click();
  await button(page, 'End the run').click();
  await button(page, 'Same course').waitFor();
}

/** A run that a program plays, on a server from `startApp`, whose clock it hurries along. */
export async function scriptedRun(server, name, options = COURSE) {
  const player = await stockClient(server.url);
  const { id } = await player.create({ game: 'mario-run', options });
  await player.sit(id, name);
  const act = async (action) => expect(await player.act(id, action)).toMatchObject({ ok: true });
  return {
    id,
    link: `${server.url}/rooms/${id}`,
    async play(...stretches) {
      for (const { keys, until } of stretches) {
        await act({ type: 'input', ...unpackKeys(keys), until });
        await server.clock.skip(3000);
      }
    },
    quit: () => act({ type: 'quit' }),
    /** A page of the same player's. */
    async open(link = this.link, contextOptions = {}) {
      const localStorage = [{ name: TOKEN_KEY, value: player.token }];
      const storageState = {
        cookies: [],
        origins: [{ origin: new URL(link).origin, localStorage }],
      };
      return openPage(link, { ...contextOptions, storageState });
    },
  };
}
