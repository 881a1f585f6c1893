import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { expectHeadline } from '../support/kalah-page.js';
import { button, createRoom, expectUsable, roomIdOf, takeSeat } from './support/frame.js';

describe.skipIf(noChromium)('a room that the host closes', () => {
  async function closeWhileOpen(game, request) {
    const server = await startApp();
    const page = await openPage(await createRoom(server, { game, ...request }), PHONE);
    await takeSeat(page);
    await server.app.parlour.close(roomIdOf(page));
    await page.getByRole('heading', { name: 'This game was called off' }).waitFor();
    return page;
  }

  test('is no draw in Kalah', async () => {
    const page = await closeWhileOpen('kalah', { bots: { 1: 'easy' } });
    await expectHeadline(page, 'No result');
    await expectUsable(page);
  });

  test('takes Mario’s buttons away, and offers a new game', async () => {
    const page = await closeWhileOpen('mario');
    await button(page, 'New game').waitFor();
    expect(await page.getByRole('button', { name: /mushroom/i }).count()).toBe(0);
  });
});
