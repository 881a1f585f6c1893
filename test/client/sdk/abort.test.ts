import { describe, expect, test } from 'vitest';
import { startApp } from '../../support/app.js';
import { http, stockClient } from '../../support/client.js';
import { badNetwork } from '../../support/network.js';
import { sdk, sitIn } from '../../support/sdk.js';

const KALAH = { game: 'kalah' };

/** A connected client behind a bad network, and what the server has. */
async function setUp() {
  const { url } = await startApp();
  const network = await badNetwork({ url });
  const client = sdk(network.url);
  const { id } = await client.create(KALAH);
  const rooms = async () => (await http(`${url}/api/rooms`)).body.rooms;
  const seatsTaken = async () => (await rooms()).flatMap(({ seats }) => seats).filter(Boolean);
  const goOffline = async () => {
    network.cut();
    await expect.poll(() => client.connected).toBe(false);
  };
  /** Resolves once the client has been able to do whatever it still wanted to. */
  const comeBack = async () => {
    Object.assign(network, { down: false, deaf: false });
    await client.myRooms();
    await client.myRooms();
  };
  return { url, network, client, id, rooms, seatsTaken, goOffline, comeBack };
}

const requests = {
  create: (client, _id, signal) => client.create({ ...KALAH, signal }),
  join: (client, id, signal) => client.join(id, { as: 'player', signal }),
  match: (client, _id, signal) => client.match({ ...KALAH, signal }),
};

test.for(Object.keys(requests))('a %s that is called off offline is never sent', async (name) => {
  const { client, id, rooms, goOffline, comeBack } = await setUp();
  await goOffline();
  const controller = new AbortController();
  const asked = requests[name](client, id, controller.signal);
  await Promise.resolve();
  controller.abort();
  await expect(asked).rejects.toMatchObject({ name: 'AbortError' });
  await comeBack();
  await expect(requests[name](client, id, AbortSignal.abort('No.'))).rejects.toBe('No.');
  await comeBack();
  expect(await rooms()).toMatchObject([{ id, seq: 0 }]);
});

describe.for(['join', 'match'])('a %s that has taken a seat', (name) => {
  test('gives it up when its answer comes after the abort', async () => {
    const { network, client, id, rooms, seatsTaken } = await setUp();
    const answers = network.holdAnswers();
    const controller = new AbortController();
    const asked = requests[name](client, id, controller.signal);
    await expect.poll(seatsTaken).toHaveLength(1);
    controller.abort();
    await expect(asked).rejects.toMatchObject({ name: 'AbortError' });
    answers.release();
    await expect.poll(seatsTaken).toEqual([]);
    expect((await rooms())[0].seq).toBe(2);
  });

  test('gives it up when its answer is lost', async () => {
    const { network, client, id, seatsTaken, goOffline, comeBack } = await setUp();
    network.deaf = true;
    const controller = new AbortController();
    const asked = requests[name](client, id, controller.signal);
    await expect.poll(seatsTaken).toHaveLength(1);
    await goOffline();
    controller.abort();
    await expect(asked).rejects.toMatchObject({ name: 'AbortError' });
    await comeBack();
    await expect.poll(seatsTaken).toEqual([]);
  });
});

test('a match whose answer is lost gives up its seat, also if the client then watches there', async () => {
  const { network, client, rooms, seatsTaken, goOffline, comeBack } = await setUp();
  network.deaf = true;
  const controller = new AbortController();
  const asked = client.match({ ...KALAH, signal: controller.signal });
  await expect.poll(seatsTaken).toHaveLength(1);
  await goOffline();
  controller.abort();
  await expect(asked).rejects.toMatchObject({ name: 'AbortError' });
  const { id } = (await rooms()).find(({ seeking }) => seeking);
  await Promise.all([client.join(id, { as: 'spectator' }), comeBack()]);
  await expect.poll(seatsTaken).toEqual([]);
});

test('a waiting match that is left offline starts no game when the connection is back', async () => {
  const { url, client, goOffline, comeBack } = await setUp();
  const room = await client.match(KALAH);
  await goOffline();
  const left = room.leave();
  const stranger = sdk(url);
  const watched = await stranger.join(room.id, { as: 'spectator' });
  await expect.poll(() => watched.presence.spectators).toBe(1);
  await expect.poll(() => watched.presence.online).toEqual([false, false]);
  await stranger.match({ ...KALAH, name: 'Bo' });
  await comeBack();
  await left;
  expect((await http(`${url}/api/rooms/${room.id}`)).body.room).toMatchObject({
    status: 'waiting',
    seats: [{ name: 'Bo' }, null],
  });
});

test('a seat is freed although the server has not noticed the end of its last connection', async () => {
  const { network, client, seatsTaken, comeBack } = await setUp();
  const room = await client.match(KALAH);
  network.cutSilently();
  await expect.poll(() => room.connected).toBe(false);
  const left = room.leave();
  await comeBack();
  await left;
  expect(await seatsTaken()).toEqual([]);
});

test('nobody but its own token can replace a connection', async () => {
  const { url } = await startApp();
  const first = await stockClient(url);
  const replacing = (token) => stockClient(url, { auth: { token, replaces: first.socket.id } });
  await replacing('the token of somebody else');
  expect(await first.ask('server:time', {})).toMatchObject({ ok: true });
  await replacing(first.token);
  await expect.poll(() => first.socket.connected).toBe(false);
});

test('an abort takes nothing from another handle, nor from one that has been given', async () => {
  const { client, seatsTaken, comeBack } = await setUp();
  const room = await sitIn(client, 'kalah');
  const late = new AbortController();
  const second = await client.join(room.id, { as: 'player', signal: late.signal });
  late.abort();
  await room.leave();
  await expect(requests.join(client, room.id, late.signal)).rejects.toThrow();
  await comeBack();
  expect([second.ended, await seatsTaken()]).toEqual([null, [{ name: 'Ann' }]]);
});
