import { describe, expect, onTestFinished, test } from 'vitest';
import { kalah } from '../../../shared/index.js';
import { startApp } from '../../support/app.js';
import { http, metric, sowing } from '../../support/client.js';
import { badNetwork } from '../../support/network.js';
import { notebook, sdk, sitIn } from '../../support/sdk.js';
import { sealedBids } from '../../support/sealed-bids.js';

const KALAH = { game: 'kalah' };
const start = () => startApp({ games: [kalah, notebook, sealedBids] });
const seatsOf = async (url, id) => (await http(`${url}/api/rooms/${id}`)).body.room.seats;

/** Keeps all that a handle ever shows. */
function record(room) {
  const shown = [room.snapshot];
  room.onUpdate((update) => shown.push(update));
  room.onChange(() => shown.push(room.snapshot));
  return shown;
}

describe('a match that is asked for twice, and left once', () => {
  const ways = {
    'by leaving the first handle': (client) => {
      void client.match(KALAH).then((first) => first.leave());
      return client.match(KALAH);
    },
    'with the options spelt differently': (client) => {
      void client.match({ ...KALAH, options: { pits: 6 } }).then((first) => first.leave());
      return client.match(KALAH);
    },
    'by its signal': (client) => {
      const first = new AbortController();
      client.match({ ...KALAH, signal: first.signal }).catch(() => undefined);
      first.abort();
      return client.match(KALAH);
    },
  };

  test.for(Object.keys(ways))('%s, still waits for an opponent', async (way) => {
    const { url } = await start();
    // Slow enough for the two answers to arrive apart.
    const network = await badNetwork({ url }, { bytesPerSecond: 5000 });
    const client = sdk(network.url);
    const room = await ways[way](client);
    await client.myRooms();
    const opponent = await sdk(url).match(KALAH);
    expect([opponent.id, opponent.seat]).toEqual([room.id, 1]);
    await room.act(sowing(1));
    expect(room.state.turn).toBe(1);
  });

  test('plays the opponent who was waiting', async () => {
    const { url } = await start();
    const opponent = await sdk(url).match(KALAH);
    const room = await ways['by leaving the first handle'](sdk(url));
    expect([room.id, room.seat]).toEqual([opponent.id, 1]);
    await opponent.act(sowing(1));
    await expect.poll(() => room.state.turn).toBe(1);
  });
});

test('two matches that are both kept are two games', async () => {
  const client = sdk((await start()).url);
  const [first, second] = await Promise.all([1, 2].map(() => client.match({ game: 'notebook' })));
  expect(first.id).not.toBe(second.id);
});

test('a match that is asked for after one was left is a new game', async () => {
  const client = sdk((await start()).url);
  const first = await client.match({ game: 'notebook' });
  const [, second] = await Promise.all([first.leave(), client.match({ game: 'notebook' })]);
  expect(second.id).not.toBe(first.id);
});

describe('a spectator’s handle beside a player’s of the same client', () => {
  const GAME = { game: 'sealed-bids' };
  const waitingRoom = async (url) => (await sdk(url).match(GAME)).id;
  const watch = (client, id) => client.join(id, { as: 'spectator' });
  const ways = {
    'joined after it': async (client, id) => {
      const player = await client.join(id, { as: 'player' });
      return [await watch(client, id), player];
    },
    'joined before it': async (client, id) => [
      await watch(client, id),
      await client.join(id, { as: 'player' }),
    ],
    'joined at once': (client, id) =>
      Promise.all([watch(client, id), client.join(id, { as: 'player' })]),
    'that had no seat to return to': async (client, id) => [
      await client.join(id, { as: 'returning' }),
      await client.join(id, { as: 'player' }),
    ],
    'that a match has led there': async (client, id) => [
      await watch(client, id),
      await client.match(GAME),
    ],
    'asked for while that match is under way': async (client, id) =>
      (await Promise.all([client.match(GAME), watch(client, id)])).reverse(),
    'that has sat down': async (client, id) => {
      const handles = [await watch(client, id), await watch(client, id)];
      await handles[1].sit('Bo');
      return handles;
    },
  };

  test.for(Object.keys(ways))('%s shows no secret, and blinds nobody', async (way) => {
    const { url } = await start();
    const [spectator, player] = await ways[way](sdk(url), await waitingRoom(url));
    const [watched, played] = [record(spectator), record(player)];
    const seq = await player.act({ bid: 'secret bid' });
    await expect.poll(() => watched.some((seen) => seen.events && seen.seq === seq)).toBe(true);

    expect([spectator.seat, player.seat]).toEqual([null, 1]);
    expect(JSON.stringify(watched)).not.toMatch(/secret bid|card-/);
    expect(player.state).toMatchObject({ bid: 'secret bid', card: expect.stringMatching('card-') });
    expect(played.find(({ events }) => events).events).toHaveLength(2);
  });

  test('stays apart through a drop, and leaves without the player’s seat', async () => {
    const server = await start();
    const network = await badNetwork(server);
    const client = sdk(network.url);
    const player = await sitIn(client, 'sealed-bids');
    const [spectator, leaver] = [await watch(client, player.id), await watch(client, player.id)];
    const watched = record(spectator);
    network.cut();
    await expect.poll(() => [player.connected, spectator.connected]).toEqual([false, false]);
    const left = leaver.leave();
    network.down = false;
    await left;
    await expect.poll(() => [player.connected, spectator.connected]).toEqual([true, true]);
    await spectator.leave();

    expect(JSON.stringify(watched)).not.toContain('card-');
    expect(player.state.card).toContain('card-');
    expect(await seatsOf(server.url, player.id)).toEqual([{ name: 'Ann' }, null]);
  });
});

test('one connection serves many rooms, and a spectator who sits down', async () => {
  const { url } = await start();
  const client = sdk(url);
  await sitIn(client, 'notebook');
  const room = await client.join((await client.create(KALAH)).id, { as: 'spectator' });
  await room.sit('Ann');
  expect([room.seat, await metric(url, 'parlour_connections')]).toEqual([0, 1]);
  await room.leave();
  expect(await seatsOf(url, room.id)).toEqual([null, null]);
});

describe('one of two spectators’ handles that sits down', () => {
  async function watchTwice(client) {
    const { id } = await client.create({ game: 'notebook' });
    await client.join(id, { as: 'spectator' });
    return client.join(id, { as: 'spectator' });
  }

  test('can act without waiting for its seat', async () => {
    const room = await watchTwice(sdk((await start()).url));
    await Promise.all([room.sit('Ann'), room.act({ note: 1 })]);
    expect(room.state.notes).toEqual([1]);
  });

  test('hears no update twice, and never goes back', async () => {
    const server = await start();
    const network = await badNetwork(server);
    const client = sdk(network.url);
    // This opens the second connection.
    await (await watchTwice(client)).sit();
    const room = await watchTwice(client);
    const [heard, shown] = [[], []];
    room.onUpdate(({ seq }) => heard.push(seq));
    room.onChange(() => shown.push(room.seq));

    const answers = network.holdAnswers(network.webSockets);
    const seated = room.sit('Ann');
    await expect.poll(() => room.status).toBe('playing');
    const otherTab = sdk(server.url, { token: client.token });
    await (await otherTab.join(room.id, { as: 'player' })).act({ note: 1 });
    await expect.poll(() => room.seq).toBe(2);
    // Slow enough for the answer and the update to arrive apart.
    network.bytesPerSecond = 2000;
    answers.release();
    await seated;
    await room.act({ note: 2 });
    expect([heard, shown]).toEqual([[1, 2, 3], shown.toSorted()]);
  });
});

test('a handle that is left while it sits down keeps no seat', async () => {
  const { url } = await start();
  const client = sdk(url);
  const room = await client.join((await client.create(KALAH)).id, { as: 'spectator' });
  const left = new Promise((resolve) => room.onUpdate(() => resolve(room.leave())));
  await expect(room.sit('Ann')).rejects.toThrow('You have left this room.');
  await left;
  await expect.poll(() => seatsOf(url, room.id)).toEqual([null, null]);
});

test('a leave goes out even if the client is closed at once', async () => {
  const { url } = await start();
  const client = sdk(url);
  const room = await sitIn(client, 'kalah');
  room.leave().catch(() => undefined);
  client.close();
  await expect.poll(() => seatsOf(url, room.id)).toEqual([null, null]);
});

test('a listener that throws is reported, and stops neither the room nor the others', async () => {
  const uncaught = [];
  process.setUncaughtExceptionCaptureCallback((error) => uncaught.push(error.message));
  onTestFinished(() => process.setUncaughtExceptionCaptureCallback(null));
  const network = await badNetwork(await start());
  const client = sdk(network.url);
  const room = await sitIn(client, 'notebook');
  const sources = { client: client.onChange, change: room.onChange, update: room.onUpdate };
  const heard = new Set();
  for (const [name, listen] of Object.entries(sources)) {
    const on = listen.bind(name === 'client' ? client : room);
    on(() => {
      throw new Error(name);
    });
    on(() => heard.add(name));
  }

  network.cut();
  await expect.poll(() => room.connected).toBe(false);
  network.down = false;
  await room.act({ note: 1 });
  expect([room.connected, room.state.notes]).toEqual([true, [1]]);
  expect(heard).toEqual(new Set(Object.keys(sources)));
  expect(new Set(uncaught)).toEqual(heard);
});

test('a client and a room work behind a proxy, and taken apart', async () => {
  const reactive = (value) =>
    new Proxy(value, {
      get(target, key, receiver) {
        const member = Reflect.get(target, key, receiver);
        return typeof member === 'object' && member !== null ? reactive(member) : member;
      },
    });
  const client = reactive(sdk((await start()).url));
  const { create, join } = client;
  const room = reactive(await join((await create({ game: 'notebook' })).id, { as: 'player' }));
  const { onChange, act, history, leave } = room;
  const seqs = new Set();
  onChange(() => seqs.add(room.seq));
  await act({ note: 1 });
  await room.act({ note: 2 });
  expect([client.connected, room.state.notes, (await history()).length]).toEqual([true, [1, 2], 4]);
  expect([...seqs]).toEqual(expect.arrayContaining([2, 3]));
  await leave();
  expect(room.ended.code).toBe('NOT_FOUND');
});

test('the snapshot is a new object after every change, and else the same', async () => {
  const server = await start();
  const network = await badNetwork(server);
  const client = sdk(network.url);
  const room = await sitIn(client, 'notebook');
  const snapshots = [room.snapshot];
  room.onChange(() => snapshots.push(room.snapshot));

  await sdk(server.url).join(room.id, { as: 'spectator' });
  await expect.poll(() => room.presence.spectators).toBe(1);
  const settled = room.snapshot;
  await (await client.join(room.id, { as: 'player' })).leave();
  await room.sit('Ann');
  expect(room.snapshot).toBe(settled);

  network.cut();
  await expect.poll(() => room.connected).toBe(false);
  network.down = false;
  await room.act({ note: 1 });
  await room.leave();
  expect(snapshots.length).toBeGreaterThanOrEqual(6);
  expect(new Set(snapshots).size).toBe(snapshots.length);
  expect(room.snapshot).toBe(snapshots.at(-1));
});
