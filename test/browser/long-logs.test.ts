import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage } from '../support/browser.js';
import { stockClient } from '../support/client.js';
import { badNetwork } from '../support/network.js';
import { times } from '../support/times.js';
import { button, readRoom } from './support/frame.js';

const feed = (page) => page.getByRole('list', { name: 'What happened' }).getByRole('listitem');

async function seated(game, options) {
  const server = await startApp({ rateLimit: false });
  const player = await stockClient(server.url);
  const { id } = await player.create({ game, options });
  await player.sit(id, 'Ann');
  return { server, id, act: (action) => player.act(id, action) };
}

/** A room's page, and how many entries it has asked for. `gate.open` can hold its reads back. */
async function openCounting(url, id) {
  const page = await openPage('about:blank');
  const gate = { open: Promise.resolve(), entries: 0 };
  await page.route(/\/updates\?/, async (route) => {
    gate.entries += Number(new URL(route.request().url()).searchParams.get('limit'));
    await gate.open;
    await route.continue();
  });
  await page.goto(`${url}/rooms/${id}`);
  return { page, gate };
}

describe.skipIf(noChromium)('a long log', { timeout: 180_000 }, () => {
  const collect = (points) => ({ type: 'collect', points });

  test('is read only at its end by Mario’s feed, also after a long drop', async () => {
    const { server, id, act } = await seated('mario');
    await times(1500, () => act(collect(1)));
    await act(collect(7));
    const network = await badNetwork(server);
    const { page, gate } = await openCounting(network.url, id);
    await expect.poll(() => feed(page).count()).toBe(50);
    expect(await feed(page).first().textContent()).toBe('Collected 7 points.');
    expect(gate.entries).toBeLessThanOrEqual(100);

    network.cut();
    await times(1500, () => act(collect(2)));
    await act(collect(9));
    network.down = false;
    await feed(page).first().getByText('Collected 9 points.').waitFor();
    expect(await feed(page).last().textContent()).toContain('Collected 2 points.');
    expect(gate.entries).toBeLessThanOrEqual(200);
  });

  test('is read further back if nothing has happened at its end', async () => {
    const { server, id, act } = await seated('mario');
    await times(300, () => act({ type: 'hit' }));
    const { page } = await openCounting(server.url, id);
    await feed(page).first().getByText('Mario is dead.').waitFor();
    expect(await feed(page).count()).toBe(3);
  });

  test('is read by Mario Run’s replay only where it plays', async () => {
    const { server, id, act } = await seated('mario-run', { mode: 'infinity' });
    for (let n = 0; n < 300; n++) {
      await act({ type: 'input', left: false, right: true, jump: n % 2 === 0, shoot: false });
      server.clock.skip(3000);
    }
    await act({ type: 'quit' });
    const { seq, state: end } = await readRoom(server, id);
    expect(seq).toBeGreaterThan(4000);

    const { page, gate } = await openCounting(server.url, id);
    const shown = () =>
      page.locator('.run').evaluate(({ dataset }) => ({ tick: +dataset.tick, x: +dataset.x }));
    await button(page, 'Replay').click();
    await expect.poll(async () => (await shown()).tick).toSatisfy((t) => t > 30 && t < 1000);
    expect(gate.entries).toBeLessThan(600);

    const held = {};
    gate.open = new Promise((resolve) => (held.release = resolve));
    const { tick, x } = (await server.app.inject(`/api/rooms/${id}/updates?after=2999&limit=99`))
      .json()
      .updates.map(({ state }) => state)
      .find(({ tick }) => tick % 6 === 0);
    const slider = page.getByRole('slider', { name: 'Time' });
    await slider.fill(String(tick / 6));
    await page.locator('.run-replay').getByText('Loading…').waitFor();
    expect(await slider.inputValue()).toBe(String(tick / 6));
    held.release();
    await expect.poll(shown).toEqual({ tick, x });
    await page.getByText('Loading…').waitFor({ state: 'detached' });

    await button(page, 'Last').click();
    await expect.poll(shown).toEqual({ tick: end.tick, x: end.x });
    expect(gate.entries).toBeLessThan(seq / 3);
  });
});
