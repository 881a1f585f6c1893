import { describe, expect, test } from 'vitest';
import { defineGame, kalah } from '../../shared/index.js';
import { reactions } from '../../shared/games/reactions.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { testClock } from '../support/clock.js';
import { sdk } from '../support/sdk.js';
import {
  button,
  createRoom,
  expectUsable,
  rename,
  roomIdOf,
  takeSeat,
  tokenOf,
} from './support/frame.js';

const cheersOn = (page) => expect.poll(() => page.locator('.cheer').allTextContents());
const spokenOn = (page) => page.getByRole('log').getByText('reacted').allTextContents();
const opener = (page) => page.getByRole('button', { name: /^Reactions/ });

async function pick(page, name) {
  await opener(page).click();
  await button(page, name).click();
}

const watch = (server, roomId) => sdk(server.url).join(roomId, { as: 'spectator' });

describe.skipIf(noChromium)('reactions', { timeout: 180_000 }, () => {
  test('go between players and viewers by name, clear of the board, until they are muted', async () => {
    const server = await startApp();
    const link = await createRoom(server, { game: 'kalah' });
    const ann = await openPage(link);
    await rename(ann, '<b>Ann</b>');
    await takeSeat(ann);
    expect(await opener(ann).count()).toBe(0);
    const bob = await sdk(server.url).join(roomIdOf(ann), { as: 'player', name: 'Bob' });
    const viewer = await openPage(link, PHONE);
    await opener(viewer).waitFor();
    const stage = await viewer.locator('.stage').boundingBox();

    await pick(ann, 'Applause');
    await cheersOn(ann).toEqual(['👏You']);
    await cheersOn(viewer).toEqual(['👏<b>Ann</b>']);
    const strip = await viewer.locator('.reactions-strip').boundingBox();
    expect(strip.y + strip.height).toBeLessThanOrEqual(stage.y);
    expect(await spokenOn(viewer)).toEqual(['<b>Ann</b> reacted: applause.']);
    await opener(viewer).tap();
    expect((await viewer.locator('.stage').boundingBox()).y).toBe(stage.y);
    await expectUsable(viewer);
    await button(viewer, 'Love').tap();
    await cheersOn(ann).toContain('❤️A viewer');
    await cheersOn(ann).toEqual([]);

    await pick(ann, 'Mute');
    await ann.reload();
    await button(ann, 'Reactions (muted)').waitFor();
    await bob.signal('laughter');
    await pick(ann, 'Good game');
    await cheersOn(ann).toEqual(['🤝You']);
    expect(await spokenOn(ann)).toEqual([]);
    await pick(ann, 'Unmute');
    await bob.signal('surprise');
    await cheersOn(ann).toEqual(['😮Bob']);
  });

  test('leave the keys to the game, and can be sent by keyboard', async () => {
    const server = await startApp();
    const page = await openPage(await createRoom(server, { game: 'mario' }));
    await takeSeat(page);
    const viewer = await watch(server, roomIdOf(page));
    const heard = [];
    viewer.onSignal(({ data }) => heard.push(data));

    await button(page, 'Mushroom').focus();
    await pick(page, 'Surprise');
    await page.keyboard.press('Space');
    await expect.poll(() => viewer.state.power).toBe('mushroom');

    await opener(page).focus();
    for (const key of ['Enter', 'Tab', 'Escape', 'Enter', 'Tab', 'f', 'Tab', 'Enter']) {
      await page.keyboard.press(key);
    }
    await expect.poll(() => heard).toEqual(['surprise', 'laughter']);
    await expect.poll(() => viewer.state.power).toBe('fire');
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Reactions');
  });

  test('show a crowd’s flood as one bubble behind the players’, and say when it is too much', async () => {
    const clock = testClock();
    let stoppedAt;
    const elapsed = () => stoppedAt ?? clock.elapsed();
    const server = await startApp({ clock: { ...clock, elapsed } });
    const page = await openPage(await createRoom(server, { game: 'kalah' }), PHONE);
    const id = roomIdOf(page);
    const ann = await sdk(server.url).join(id, { as: 'player', name: 'Ann' });
    const crowd = await Promise.all(Array.from({ length: 18 }, () => watch(server, id)));
    await opener(page).waitFor();

    // The spectators use up one second's budget, and that second does not end.
    stoppedAt = clock.elapsed();
    const { options } = reactions.schema;
    const flood = crowd.flatMap((room) =>
      Array.from({ length: 40 }, (_, n) => room.signal(options[n % options.length])),
    );
    await Promise.allSettled(flood);
    await ann.signal('good-game');
    await cheersOn(page).toEqual(['🤝Ann', '👏😄😮🥺❤️🤝Viewers×99+']);
    expect((await spokenOn(page))[0]).toBe('A viewer reacted: applause.');

    await pick(page, 'Love');
    await page.getByRole('alert').getByText('Too many reactions at once').waitFor();
    await expectUsable(page);
    stoppedAt += 2000;
    await pick(page, 'Love');
    await cheersOn(page).toContain('❤️You');
  });

  test('name the host, and tell a removed player or one who is cut off why none was sent', async () => {
    const server = await startApp({ games: [defineGame({ ...kalah, minSeats: () => 2 })] });
    const client = sdk(server.url);
    const { id } = await client.create({ game: 'kalah' });
    const host = await client.join(id, { as: 'spectator' });
    const page = await openPage(`${server.url}/rooms/${id}`, PHONE);
    const player = sdk(server.url, { token: await tokenOf(page) });
    await player.join(id, { as: 'player', name: 'Ann' });
    await opener(page).waitFor();
    await host.signal('applause');
    await cheersOn(page).toEqual(['👏The host']);

    await expect.poll(() => host.seats[0]).not.toBeNull();
    await host.remove(0);
    await pick(page, 'Sympathy');
    await page.locator('.reactions').getByText('The host has removed you').waitFor();
    await server.app.close();
    await pick(page, 'Sympathy');
    await page.getByRole('alert').getByText('Not sent: the server cannot be reached.').waitFor();
  });
});
