import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../../../client/sdk/index.js';
import { startApp } from '../../support/app.js';
import { metric } from '../../support/client.js';
import { badNetwork } from '../../support/network.js';
import { notebook, sdk, sitIn } from '../../support/sdk.js';
import { runCli } from '../../support/server.js';

const games = [notebook];

/** Puts another server in a server's place behind the network. */
async function replace(network, server, options) {
  network.cut();
  await server.app.close();
  const next = await startApp(options);
  Object.assign(network, { target: next.url, down: false });
  return next;
}

test(
  'after a backup is restored, a room shows what the server has, and goes on from there',
  { tags: 'slow' },
  async () => {
    const server = await startApp({ games });
    const network = await badNetwork(server);
    const room = await sitIn(sdk(network.url), 'notebook');
    await room.act({ note: 1 });
    const backup = join(dirname(server.database), 'backup.db');
    expect(await runCli(['backup', backup, `--database=${server.database}`]).exited).toBe(0);
    await Promise.all([2, 3, 4].map((note) => room.act({ note })));

    await replace(network, server, { games, database: backup });
    await expect.poll(() => [room.seq, room.state.notes]).toEqual([2, [1]]);
    await room.act({ note: 5 });
    expect([room.seq, room.state.notes]).toEqual([3, [1, 5]]);
  },
);

test(
  'a room outlasts a server with older rules, and so does an action that was unanswered',
  { tags: 'slow' },
  async () => {
    const newer = [{ ...notebook, version: 2 }];
    const first = await startApp({ games: newer });
    const { database } = first;
    const network = await badNetwork(first);
    const room = await sitIn(sdk(network.url), 'notebook');
    network.deaf = true;
    const unanswered = room.act({ note: 1 });
    await expect.poll(() => metric(first.url, 'parlour_actions_total')).toBe(1);

    const older = await replace(network, first, { games, database });
    network.deaf = false;
    const refusals = () => metric(older.url, 'parlour_refusals_total{code="INTERNAL"}');
    await expect.poll(refusals).toBeGreaterThan(1);
    const meanwhile = room.act({ note: 2 });
    expect([room.connected, room.ended]).toEqual([false, null]);
    await expect(sdk(older.url).join(room.id, { as: 'spectator' })).rejects.toThrow('went wrong');

    await replace(network, older, { games: newer, database });
    expect(await Promise.all([unanswered, meanwhile])).toEqual([2, 3]);
    expect([room.connected, room.state.notes]).toEqual([true, [1, 2]]);
  },
);

test('a room that the restored server does not have ends, with its actions', async () => {
  const server = await startApp({ games });
  const network = await badNetwork(server);
  const room = await sitIn(sdk(network.url), 'notebook');
  await replace(network, server, { games });
  await expect(room.act({ note: 1 })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect.poll(() => room.ended?.code).toBe('NOT_FOUND');
});

test.for(['ws', 'WS'])('an address with %s:// serves HTTP requests too', async (scheme) => {
  const { url } = await startApp({ games });
  const client = sdk(` ${url.replace('http', scheme)}\t`);
  const room = await sitIn(client, 'notebook');
  expect((await client.info()).games).toEqual(['notebook']);
  expect(await room.history()).toHaveLength(2);
  expect((await client.listRooms()).rooms).toHaveLength(1);
  expect(await client.request('health')).toEqual({ status: 'UP' });
});

test('an address that is not a server’s is refused at once', () => {
  expect(() => connect('localhost:8080')).toThrow('starts with http://');
});

test('reading waits for a server that is starting, until the client is closed', async () => {
  const network = await badNetwork(await startApp({ games }), { down: true });
  const [client, closed] = [sdk(network.url), sdk(network.url)];
  const reads = Promise.all([client.info(), client.listRooms()]);
  const abandoned = closed.info();
  await expect(client.request('info')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  closed.close();
  await expect(abandoned).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  network.down = false;
  expect(await reads).toMatchObject([{ name: 'parlour' }, { rooms: [] }]);
});

test('a read that a frozen server has swallowed is made again', { tags: 'slow' }, async () => {
  const network = await badNetwork(await startApp({ games }));
  const room = await sitIn(sdk(network.url), 'notebook');
  network.deaf = true;
  const history = room.history();
  await expect.poll(() => room.connected).toBe(false);
  network.deaf = false;
  expect(await history).toHaveLength(2);
});

test('a read is made again if the server was frozen from the start', { tags: 'slow' }, async () => {
  const network = await badNetwork(await startApp({ games }), { deaf: true });
  const info = sdk(network.url).info();
  await expect.poll(() => network.webSockets).toBeGreaterThan(1);
  network.deaf = false;
  expect(await info).toMatchObject({ name: 'parlour' });
});
