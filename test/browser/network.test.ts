import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage } from '../support/browser.js';
import { heavy } from '../support/heavy.js';
import { badNetwork } from '../support/network.js';
import { notebook } from '../support/sdk.js';

/** A blank page that has the SDK, and reaches a server through a bad network. */
async function openBehind(faults, prepare = () => undefined) {
  const network = await badNetwork(await startApp({ games: [notebook, heavy] }), faults);
  const page = await openPage(`${network.url}/health`);
  await page.evaluate(prepare);
  // As text, which the test runner leaves alone.
  await page.evaluate(`import('/parlour.js').then((sdk) => void (window.sdk = sdk))`);
  return { network, page };
}

const sit = (page, options, game = 'notebook') =>
  page.evaluate(
    async (request) => {
      const client = (window.client = window.sdk.connect(location.origin));
      const { id } = await client.create(request);
      window.room = await client.join(id, { as: 'player' });
    },
    { game, options },
  );

const write = (page, note) =>
  page.evaluate((note) => window.room.act({ note }).then(() => window.room.state.notes), note);

const connected = (page) => page.evaluate(() => window.room.connected);

describe.skipIf(noChromium)('the SDK in a browser', () => {
  test('closes a handshake that is never answered, and gets through with the next', async () => {
    const { network, page } = await openBehind({ hangWebSockets: 1 });
    await sit(page);
    expect(await write(page, 1)).toEqual([1]);
    await expect.poll(() => [network.hanging.size, network.webSockets > 1]).toEqual([0, true]);
  });

  test('plays by polling where every WebSocket hangs, also after a stall', async () => {
    const { network, page } = await openBehind({ hangWebSockets: Infinity });
    await sit(page);
    expect(await write(page, 1)).toEqual([1]);

    network.deaf = true;
    const written = write(page, 2);
    await expect.poll(() => connected(page)).toBe(false);
    network.deaf = false;
    expect(await written).toEqual([1, 2]);

    await page.evaluate(() => window.client.close());
    await expect.poll(() => network.hanging.size).toBe(0);
  });

  test('plays by polling if there is no WebSocket', async () => {
    const { network, page } = await openBehind({}, () => delete window.WebSocket);
    await sit(page);
    expect([await write(page, 1), network.webSockets]).toEqual([[1], 0]);
  });

  test('takes a slow link for slow, and a dead one for dead', async () => {
    const { network, page } = await openBehind({});
    await sit(page, {}, 'heavy');
    const webSockets = network.webSockets;
    network.bytesPerSecond = 50_000;
    await page.evaluate(() => window.room.act({ length: 300_000 }));
    expect(await page.evaluate(() => window.room.state.text.length)).toBe(300_000);
    expect(network.webSockets).toBe(webSockets);

    network.deaf = true;
    await expect.poll(() => connected(page)).toBe(false);
    network.deaf = false;
    await expect.poll(() => connected(page)).toBe(true);
  });

  test('gets a large state over a slow link by polling too', async () => {
    const { network, page } = await openBehind({ hangWebSockets: Infinity });
    await sit(page, { size: 300_000 });
    network.cut();
    Object.assign(network, { down: false, bytesPerSecond: 50_000 });
    await expect.poll(() => connected(page)).toBe(false);
    await expect.poll(() => connected(page), { timeout: 50_000 }).toBe(true);
  });
});
