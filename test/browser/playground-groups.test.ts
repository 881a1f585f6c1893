import { describe, expect, test } from 'vitest';
import { party } from '../server/groups/party.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { button, expectUsable, readRoom, region, roomIdOf, textOf } from './support/frame.js';

const seat = (page, number) => region(page, `Seat ${number}`);
const received = (panel) => panel.getByRole('figure', { name: 'Signals received' });
const panelsOn = (page) =>
  expect.poll(() => page.locator('.playground h2').getByText('Seat ').allInnerTexts());

async function host(way, max, context) {
  const server = await startApp({ games: [party()] });
  const page = await openPage(server.url, context);
  const card = region(page, 'Party');
  await card.locator('summary').click();
  await card.getByLabel('max').fill(String(max));
  await button(card, way).click();
  await region(page, 'Spectator').waitFor();
  return { page, read: () => readRoom(server, roomIdOf(page)) };
}

async function addSeats(page, ...numbers) {
  for (const number of numbers) {
    await button(page, 'Take another seat').click();
    await button(seat(page, number), 'Leave').waitFor();
  }
}

async function remove(page, name) {
  await button(page, `Remove ${name}`).click();
  await button(page.getByRole('dialog'), 'Remove').click();
}

async function signal(panel, at) {
  await panel.getByText('Send a signal').click();
  await panel.getByLabel('at', { exact: true }).fill(at);
  await button(panel, 'Send signal').click();
}

describe.skipIf(noChromium)('the playground of a hosted game', { timeout: 240_000 }, () => {
  test('lets an author alone fill, start and replay a room, with players who come and go', async () => {
    const { page, read } = await host('Host only', 5);
    await addSeats(page, 0, 1, 2, 3);
    await remove(page, (await read()).seats[0].name);
    await button(seat(page, 1), 'Leave').click();
    await panelsOn(page).toEqual(['Seat 2', 'Seat 3']);
    await page.reload();
    await panelsOn(page).toEqual(['Seat 2', 'Seat 3']);
    await button(page, 'Start the game').click();
    await panelsOn(page).toEqual(['Seat 0', 'Seat 1']);
    await textOf(seat(page, 1)).toContain('secret of 1');

    // The first stand-in was removed, so this is another.
    await addSeats(page, 2);
    await button(seat(page, 0), 'Leave').click();
    await textOf(seat(page, 0)).toContain('has left the game');
    await button(seat(page, 0), 'Come back').click();
    await textOf(seat(page, 0)).toContain('secret of 0');

    await button(seat(page, 1), 'Disconnect').click();
    // Presence comes a moment after a seat, so seat 0 may still have such a button.
    await button(page, `Let a bot play for ${(await read()).seats[1].name}`).click();
    await textOf(seat(page, 1)).toContain('a bot plays for them');
    await expectUsable(page);
    await button(seat(page, 1), 'Come back').click();
    await expect.poll(async () => (await read()).seats[1].bot).toBeUndefined();

    await remove(page, (await read()).seats[2].name);
    await button(seat(page, 2), 'Come back').click();
    await textOf(page.locator('.toast')).toContain('The host has removed you');

    const { code } = await read();
    await seat(page, 0).getByLabel('say').fill('bye');
    await button(seat(page, 0), 'Send').click();
    await button(page, 'Play again').first().click();
    await button(page, 'Start the game').waitFor();
    await panelsOn(page).toEqual(['Seat 0', 'Seat 1']);
    expect(await read()).toMatchObject({ status: 'waiting', code });
  });

  test('sends signals as any seat, and starts as the stand-in who has become the host', async () => {
    const { page, read } = await host('Host and play', 3, PHONE);
    await addSeats(page, 1);
    await signal(seat(page, 0), '<here>');
    await textOf(received(seat(page, 1))).toMatch(/Seat 0, host\s+{"at":"<here>"}/);
    expect(await received(seat(page, 0)).count()).toBe(0);
    await signal(seat(page, 1), 'x'.repeat(2000));
    await textOf(seat(page, 1).getByRole('alert')).toContain('at most 1024 bytes');
    await expectUsable(page);

    await button(page, 'Add a bot').click();
    await button(page, 'Stand up').click();
    await button(page.getByRole('dialog'), 'Stand up').click();
    const spectator = region(page, 'A spectator’s signals');
    await signal(spectator, 'there');
    await textOf(spectator.getByRole('alert')).toContain('Only the players and the host');
    await button(seat(page, 1), 'Start as this player').click();
    await textOf(seat(page, 0)).toContain('secret of 0');
    expect((await read()).seats).toMatchObject([{ host: true }, { bot: 'medium' }]);
  });
});
