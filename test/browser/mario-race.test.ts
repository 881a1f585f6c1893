import { describe, expect, onTestFinished, test } from 'vitest';
import { tickAt } from '../../shared/games/mario-race/race.js';
import { KEY } from '../../shared/games/mario-run/keys.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { badNetwork } from '../support/network.js';
import { delayingProxy } from '../support/proxy.js';
import { input } from '../support/racer.js';
import { sdk } from '../support/sdk.js';
import { button, expectUsable, readRoom, region, rename } from './support/frame.js';
import { roomIdOf, textOf } from './support/frame.js';
import { secondsOf, shortRace, sitDown } from './support/race.js';

const SMALL = { viewport: { width: 700, height: 600 } };
const A_RACE = { timeout: 60_000 };

const strip = (page) => page.getByRole('list', { name: 'Where everyone is' });
const following = (page) => page.locator('dt:text-is("Following") + dd');

/** Keeps a runner busy at the start, so that the race waits for him. Gives a way to stop. */
function dawdle(room) {
  const timer = setInterval(() => {
    const tick = Math.max(0, Math.floor(tickAt(room.state, room.now())));
    void room.act(input(tick, KEY.left));
  }, 500);
  const stop = () => clearInterval(timer);
  onTestFinished(stop);
  return stop;
}

async function holdDown(page, name) {
  const { x, y, width, height } = await button(page, name).boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
}

describe.skipIf(noChromium)('Mario Race', { timeout: 240_000 }, () => {
  test('is run by keys and by touch, through a cut and a reload, and replayed', async () => {
    const server = await startApp();
    const { host, link } = await shortRace(server);
    const network = await badNetwork(server);
    const slowUrl = await delayingProxy(new URL(server.url).port, 150);
    const ann = await openPage(link.replace(server.url, network.url), SMALL);
    const bo = await openPage(link.replace(server.url, slowUrl), PHONE);
    await rename(ann, 'Ann');
    await sitDown(ann);
    await rename(bo, '<b>Bo</b>');
    await sitDown(bo);
    await host.start();
    const fallSilent = dawdle(host);

    await strip(ann).waitFor();
    network.cut();
    await ann.keyboard.down('ArrowRight');
    await ann.getByText('No connection. Keep running!').waitFor();
    await ann.getByText(/^You came /).waitFor(A_RACE);
    expect(host.state.runners[1].distance).toBe(0);
    await bo.reload();
    await holdDown(bo, 'Right');
    await textOf(strip(bo)).toMatch(/Bo<\/b>: 1st, [1-9]/);
    network.down = false;
    const times = () => host.state.runners.map(({ time }) => time !== undefined);
    await expect.poll(times, A_RACE).toEqual([false, true, true]);
    await textOf(following(ann)).toBe('Cy');
    fallSilent();

    await expect.poll(() => host.status, A_RACE).toBe('finished');
    const { places, winners } = host.snapshot.result;
    await [ann, bo][winners[0] - 1].getByRole('heading', { name: 'You won' }).waitFor();
    for (const page of [ann, bo]) {
      const rows = region(page, 'Podium').getByRole('listitem');
      await textOf(rows.nth(2)).toMatch(/3rd.*Cy\s+0 m/s);
      for (const seat of [1, 2]) {
        await textOf(rows.nth(places[seat] - 1)).toContain(host.seats[seat].name);
        await textOf(rows.nth(places[seat] - 1)).toContain(secondsOf(host.state.runners[seat]));
      }
    }
    await expectUsable(bo);

    await button(ann, 'Replay').click();
    await textOf(strip(ann)).toMatch(/Ann: 1st, [1-9]\d? m/);
    await button(ann, 'Pause').click();
    await ann.getByRole('slider').fill('0');
    await textOf(strip(ann)).toContain('Ann: 1st, 0 m');
    await button(ann, 'Follow Cy').click();
    await textOf(following(ann)).toBe('Cy');
    await button(ann, 'Play').click();
    await textOf(strip(ann)).toMatch(/Ann: 1st, [1-9]\d m/);
    await button(ann, 'Last').click();
    await region(ann, 'Podium').waitFor();
  });

  test('is hosted from the lobby by someone who watches, and again under its code', async () => {
    const server = await startApp();
    const screen = await openPage(server.url, SMALL);
    const card = region(screen, 'Mario Race');
    await card.locator('summary').click();
    await card.getByLabel('160 m').check();
    await button(card, 'Host only').click();
    await screen.waitForURL(/rooms/);
    const { id, code, ...room } = await readRoom(server, roomIdOf(screen));
    expect(room).toMatchObject({ options: { length: 160 }, listed: false });
    const join = (name) => sdk(server.url).join(id, { as: 'player', name });
    const [, bo] = [await join('Ann'), await join('Bo')];
    await button(screen, 'Start the game').click();

    await textOf(following(screen)).toBe('Ann');
    await bo.act(input(0, KEY.right));
    await expect.poll(() => following(screen).innerText(), A_RACE).toBe('Bo');
    await button(screen, 'Follow Ann').click();
    await textOf(following(screen)).toBe('Ann');
    await expectUsable(screen);

    await server.clock.skip(bo.state.endsAt - bo.state.startsAt);
    await screen.getByRole('heading', { name: /Bo.* won/ }).waitFor();
    await button(screen, 'Race again').click();
    await button(screen, 'Start the game').waitFor();
    expect(roomIdOf(screen)).not.toBe(id);
    expect(await readRoom(server, roomIdOf(screen))).toMatchObject({ code, status: 'waiting' });
  });

  test('seats a host who plays, and starts a quick match by itself', async () => {
    const server = await startApp();
    const page = await openPage(server.url, PHONE);
    await button(page, 'Host a race').click();
    await page.waitForURL(/rooms/);
    expect((await readRoom(server, roomIdOf(page))).seats[0]).toMatchObject({ host: true });

    await page.goto(server.url);
    await button(region(page, 'Mario Race'), 'Quick match').click();
    await page.waitForURL(/rooms/);
    const rival = await sdk(server.url).match({ game: 'mario-race', name: 'Bo' });
    expect(rival.id).toBe(roomIdOf(page));
    await server.clock.skip(10_000);
    await textOf(strip(page)).toContain('Bo');
    await button(page, 'Jump').waitFor();
  });
});
