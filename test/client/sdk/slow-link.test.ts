import { expect, test } from 'vitest';
import { startApp } from '../../support/app.js';
import { stockClient } from '../../support/client.js';
import { badNetwork } from '../../support/network.js';
import { notebook, sdk, sitIn } from '../../support/sdk.js';

test(
  'a state that takes longer than Socket.IO’s heartbeat arrives at the first try',
  { tags: 'slow', timeout: 120_000 },
  async () => {
    const server = await startApp({ games: [notebook] });
    const { id } = await sitIn(sdk(server.url), 'notebook', { size: 1_000_000 });
    // It takes 33 s, and the server alone would hang up after 30.
    const network = await badNetwork(server, { bytesPerSecond: 30_000 });
    const client = sdk(network.url);
    const room = await client.join(id, { as: 'spectator' });
    await client.myRooms();
    expect([room.state.paper.length, network.webSockets]).toEqual([1_000_000, 1]);
  },
);

test('only a client that asks is told of a large message ahead of it', async () => {
  const { url } = await startApp({ games: [notebook] });
  const room = await sitIn(sdk(url), 'notebook', { size: 20_000 });
  const eventsOf = async (options) => {
    const { socket, watch } = await stockClient(url, options);
    const events = [];
    socket.onAny((name, { length }) => name !== 'room:presence' && events.push(length ?? name));
    await watch(room.id);
    return events;
  };
  const [plain, asking] = [await eventsOf(), await eventsOf({ auth: { sizeNotices: true } })];
  await room.act({ note: 1 });
  const large = expect.toSatisfy((length) => length > 20_000);
  await expect.poll(() => asking).toEqual([large, large, 'room:update']);
  await expect.poll(() => plain).toEqual(['room:update']);
});
