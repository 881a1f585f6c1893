import { Socket } from 'socket.io-client';
import { afterEach, expect, test, vi } from 'vitest';
import { defineGame, z } from '../../../shared/index.js';
import { startApp } from '../../support/app.js';
import { http, stockClient } from '../../support/client.js';
import { loseTail } from '../../support/lost-tail.js';
import { badNetwork } from '../../support/network.js';
import { notebook, sdk, sitIn } from '../../support/sdk.js';

afterEach(() => vi.restoreAllMocks());

/** Many things, of which one moves at a time. Each seat's diary is its secret. */
const world = defineGame({
  id: 'world',
  action: z.object({ thing: z.int(), word: z.string() }),
  seats: () => 2,
  setup: () => ({
    things: Array.from({ length: 1000 }, (_, id) => ({ id, x: 0, name: `Thing number ${id}` })),
    diaries: [{}, {}],
  }),
  act: ({ things, diaries }, { thing, word }, { seat }) => ({
    state: {
      things: things.with(thing, { ...things[thing], x: things[thing].x + 1 }),
      diaries: diaries.with(seat, { [word]: [thing], ...diaries[seat] }),
    },
    events: [{ seat, word }],
  }),
  finished: ({ diaries }) => diaries.some((diary) => 'end' in diary),
  result: () => ({ winners: [0] }),
  view: ({ things, diaries }, seat) => ({ things, diary: diaries[seat] ?? null }),
  viewEvent: (event, seat) => (event.seat === seat ? event : null),
});

const start = () => startApp({ games: [world, notebook], rateLimit: false });
/** A copy with each field as text, so that the order of a state's keys counts too. */
const textOf = (update) =>
  Object.fromEntries(Object.entries(update).map(([key, value]) => [key, JSON.stringify(value)]));
const texts = (updates) => updates.map(textOf);

/** Lets a test change or swallow the patches that clients get. */
function tamper(change) {
  const { onevent } = Socket.prototype;
  vi.spyOn(Socket.prototype, 'onevent').mockImplementation(function (packet) {
    const [name, payload] = packet.data;
    const data = [name, name === 'room:patch' ? change(payload) : payload];
    if (data[1]) onevent.call(this, { ...packet, data });
  });
}

function wreck(value) {
  if (typeof value !== 'object' || value === null) return;
  Object.values(value).forEach(wreck);
  if (Array.isArray(value)) value.length = 0;
  else for (const key of Object.keys(value)) Reflect.deleteProperty(value, key);
}

/** Plays a whole room, each viewer with a twin that takes whole updates. */
async function playWithTwins(url, onUpdate = () => undefined) {
  const clients = [sdk(url), sdk(url), sdk(url)];
  const { id } = await clients[0].create({ game: 'world' });
  const viewers = [];
  for (const [n, as] of ['spectator', 'player', 'player'].entries()) {
    const room = await clients[n].join(id, { as, name: `Number ${n}` });
    const twin = await stockClient(url, { token: clients[n].token });
    const updates = [];
    room.onUpdate((update) => {
      updates.push(textOf(update));
      onUpdate(update);
    });
    await twin.must('room:join', { roomId: id, as: 'returning' });
    viewers.push({ room, twin, updates });
  }
  const [, ann, bo] = viewers.map(({ room }) => room);
  for (const [thing, word] of ['a/b', '__proto__', '7', '~0'].entries()) {
    await ann.act({ thing, word });
    await bo.act({ thing: 999 - thing, word: `${word} of Bo` });
  }
  await ann.sit('Annie');
  await ann.act({ thing: 5, word: 'end' });
  await ann.rematch();
  await bo.rematch();
  const { seq } = (await http(`${url}/api/rooms/${id}`)).body.room;
  for (const { room, twin } of viewers) {
    await expect.poll(() => [room.seq, twin.updates.at(-1).seq]).toEqual([seq, seq]);
  }
  return viewers;
}

async function expectSameAsTwins(viewers) {
  for (const { room, twin, updates } of viewers) {
    expect(updates).toEqual(texts(twin.updates));
    const roomId = room.id;
    expect(room.snapshot).toEqual((await twin.must('room:join', { roomId, as: 'returning' })).room);
    for (const after of [-1, 0, 1, 5, room.seq]) {
      const { updates } = await twin.must('room:history', { roomId, after });
      expect(texts(await room.history(after, { asSeat: true }))).toEqual(texts(updates));
    }
  }
  const [spectator, ann] = viewers;
  expect(texts(await ann.room.history())).toEqual(texts(await spectator.room.history()));
  expect(JSON.stringify([spectator.updates, ann.updates])).not.toContain('of Bo');
}

test(
  'updates and histories are those of a client without patches, for each viewer',
  { tags: 'slow' },
  async () => {
    const seen = vi.fn((patch) => patch);
    tamper(seen);
    await expectSameAsTwins(await playWithTwins((await start()).url));
    expect(seen.mock.calls.length).toBeGreaterThan(30);
  },
);

test('so they are with a server that ignores patches', { tags: 'slow' }, async () => {
  const { emit } = Socket.prototype;
  vi.spyOn(Socket.prototype, 'emit').mockImplementation(function (name, payload, answer) {
    return emit.call(this, name, { ...payload, patches: undefined }, answer);
  });
  const { fetch } = globalThis;
  vi.spyOn(globalThis, 'fetch').mockImplementation((url, init) =>
    fetch(String(url).replace('&patches=true', ''), init),
  );
  tamper(() => null);
  await expectSameAsTwins(await playWithTwins((await start()).url));
});

test('a program may wreck every update that it is given', async () => {
  const viewers = await playWithTwins((await start()).url, ({ state, events, result }) =>
    wreck([state, events, result]),
  );
  for (const { twin, updates } of viewers) expect(updates).toEqual(texts(twin.updates));
});

test('and the room that it joined, and each update of a history', async () => {
  const { url } = await start();
  const room = await sitIn(sdk(url), 'world');
  const drops = vi.fn();
  room.onChange(() => room.connected || drops());
  wreck([room.state, room.seats]);
  await (await stockClient(url)).sit(room.id, 'Bo');
  await room.act({ thing: 0, word: 'one' });
  expect([room.state.things.length, room.seats]).toEqual([1000, [{ name: 'Ann' }, { name: 'Bo' }]]);
  expect(drops).not.toHaveBeenCalled();

  const [first, ...rest] = await room.history();
  const before = texts(rest);
  wreck(first);
  expect(texts(rest)).toEqual(before);
});

test.for(['join', 'match'])('after a %s, a step and its history cost few bytes', async (how) => {
  const server = await start();
  const network = await badNetwork(server);
  const client = sdk(network.url);
  const room = await (how === 'join' ? sitIn(client, 'world') : client.match({ game: 'world' }));
  await (await stockClient(server.url)).sit(room.id);
  await expect.poll(() => room.status).toBe('playing');
  const whole = JSON.stringify(room.state).length;
  async function bytesOf(task) {
    const before = network.bytesAnswered;
    await task();
    return network.bytesAnswered - before;
  }
  expect(whole).toBeGreaterThan(40_000);
  for (let thing = 0; thing < 20; thing++) {
    expect(await bytesOf(() => room.act({ thing, word: 'same' }))).toBeLessThan(1000);
  }
  for (const asSeat of [false, true]) {
    expect(await bytesOf(() => room.history(-1, { asSeat }))).toBeLessThan(whole + 20_000);
  }
});

test('a history that is longer than a page is read whole', { tags: 'slow' }, async () => {
  const room = await sitIn(sdk((await start()).url), 'notebook');
  const notes = Array.from({ length: 1100 }, (_, note) => note);
  await Promise.all(notes.map((note) => room.act({ note })));
  const history = await room.history();
  expect(history.map(({ seq, state }) => [seq, state.notes.length])).toEqual([
    ...[0, 0, ...notes.map((note) => note + 1)].entries(),
  ]);
});

const replacing = (operation) => (sent) => ({ ...sent, patch: [operation] });

test.for([
  // A gap shows only with the next patch.
  ['is missing', () => null, [2, 5]],
  ['does not apply', replacing({ op: 'remove', path: '/state/none' }), [2, 4, 5]],
  ['leaves no room', replacing({ op: 'replace', path: '', value: 1 }), [2, 4, 5]],
])('after a patch that %s, the room is joined again', async ([, spoil, heard]) => {
  const network = await badNetwork(await start());
  const room = await sitIn(sdk(network.url), 'notebook', { size: 5000 });
  const seen = [];
  room.onUpdate(({ seq, state }) => seen.push([seq, state.notes]));
  tamper((patch) => (patch.seq === 3 ? spoil(patch) : patch));
  const notes = [1, 2, 3, 4];
  for (const note of notes) await room.act({ note });
  expect(seen).toEqual(heard.map((seq) => [seq, notes.slice(0, seq - 1)]));
  expect([room.connected, network.webSockets]).toEqual([true, 1]);
});

test('a log that loses its tail shows as a drop, and patches go on from what is left', async () => {
  const server = await start();
  const network = await badNetwork(server);
  const room = await sitIn(sdk(network.url), 'notebook', { size: 5000 });
  for (const note of [1, 2, 3]) await room.act({ note });
  const shown = new Set();
  room.onChange(() => shown.add(`${room.connected} ${room.seq}`));
  await loseTail(server, room.id, { seq: 2 });
  await expect.poll(() => room.state.notes).toEqual([1]);
  await room.act({ note: 4 });
  shown.delete('true 4');
  expect([...shown]).toEqual(['false 4', 'true 2', 'true 3']);
  expect([room.state.notes, room.seat, network.webSockets]).toEqual([[1, 4], 0, 1]);
});

test('a quick match that has lost its seat takes one again', async () => {
  const server = await start();
  const network = await badNetwork(server);
  const wish = { game: 'notebook', options: { seats: 3 } };
  await sdk(server.url).match({ ...wish, name: 'Ann' });
  const room = await sdk(network.url).match({ ...wish, name: 'Bo' });
  const shown = [];
  room.onChange(() => shown.push([room.connected, room.seat]));
  await loseTail(server, room.id, { seq: room.seq - 1, status: 'waiting' });
  await expect.poll(() => shown).toContainEqual([false, 1]);
  await expect.poll(() => room.connected).toBe(true);
  expect(shown.filter(([, seat]) => seat !== 1)).toEqual([]);
  const { seats } = (await http(`${server.url}/api/rooms/${room.id}`)).body.room;
  expect([seats, network.webSockets]).toEqual([[{ name: 'Ann' }, { name: 'Bo' }, null], 1]);
});
