import { expect, test } from 'vitest';
import { HOST_SEALED_BIDS } from '../browser/support/frame.js';
import { startApp } from '../support/app.js';
import { http, refusal, stockClient } from '../support/client.js';
import { sealedBids } from '../support/sealed-bids.js';
import { startServer } from '../support/server.js';

/** A client, and every byte that the server sends it. */
async function tapped(url, options) {
  const client = await stockClient(url, options);
  const heard = [];
  client.socket.io.engine.on('data', (data) => heard.push(String(data)));
  return Object.assign(client, { heard });
}

async function seated(url) {
  const [ann, bo] = [await tapped(url), await tapped(url)];
  const { id } = await ann.create({ game: 'sealed-bids' });
  await ann.sit(id);
  await bo.sit(id);
  return { id, ann, bo };
}

test('players act at the same time, and both actions count', async () => {
  const { url } = await startApp({ games: [sealedBids] });
  const { id, ann, bo } = await seated(url);
  for (const round of [0, 1, 2]) {
    const answers = await Promise.all([ann, bo].map((player) => player.act(id, { bid: 'x' })));
    expect(answers.map(({ seq }) => seq - 2 * round).sort()).toEqual([3, 4]);
  }
  await expect.poll(() => ann.updates.at(-1)).toMatchObject({ seq: 8, status: 'finished' });
});

test('bots do not wait for a person who may move at the same time', { tags: 'slow' }, async () => {
  const { url } = await startServer({ args: [HOST_SEALED_BIDS] });
  const ann = await stockClient(url);
  const { id } = await ann.create({
    game: 'sealed-bids',
    options: { players: 3 },
    bots: { 1: 'easy', 2: 'easy' },
  });
  await ann.sit(id);
  await expect.poll(() => ann.updates.at(-1)?.state.bids).toEqual([null, 'sealed', 'sealed']);
  expect((await ann.must('room:mine', {})).rooms).toMatchObject([{ yourTurn: true }]);
  await ann.act(id, { type: 'pass' });
  await expect.poll(() => ann.updates.at(-1).state.bids).toEqual([0, 11, 12]);
});

test('what a view hides reaches nobody else, by any way out of the server', async () => {
  const seeds = new Set();
  const cards = [new Set(), new Set()];
  const game = {
    ...sealedBids,
    setup(options, context) {
      seeds.add(context.seed);
      return sealedBids.setup(options, context);
    },
    act(state, action, context) {
      if (action.bid === 'throw') throw new Error(JSON.stringify(state));
      return sealedBids.act(state, action, context);
    },
    view(state, seat) {
      seeds.add(state.seed);
      state.cards.forEach((card, owner) => cards[owner].add(card));
      return sealedBids.view(state, seat);
    },
  };
  const { url } = await startApp({ games: [game] });
  const { id, ann, bo } = await seated(url);
  const [watcher, tab] = [await tapped(url), await tapped(url, { token: bo.token })];
  await watcher.watch(id);
  const routes = ['', '?live=true', `/${id}`, `/${id}/updates`].map((path) => `api/rooms${path}`);

  for (let round = 0; round < 3; round++) {
    await ann.act(id, { bid: 'bid-of-ann' });
    expect(await ann.act(id, { bid: 'again' })).toMatchObject(refusal('ILLEGAL_ACTION'));
    expect(await bo.act(id, { bid: 'throw' })).toMatchObject(refusal('INTERNAL'));
    expect(await bo.act(id, { bid: 1 })).toMatchObject(refusal('BAD_REQUEST'));
    expect(await watcher.act(id, { bid: 'x' })).toMatchObject(refusal('NOT_SEATED'));
    await tab.sit(id, `Bo ${round}`);
    await watcher.watch(id);
    for (const player of [ann, bo]) {
      expect((await player.must('room:mine', {})).rooms).toHaveLength(1);
    }
    await bo.act(id, { bid: 'bid-of-bo' });
    for (const route of routes) {
      const { status, body } = await http(`${url}/${route}`);
      expect(status).toBe(200);
      watcher.heard.push(JSON.stringify(body));
    }
  }
  for (const player of [ann, bo]) await player.must('room:rematch', { roomId: id });
  for (const { updates } of [ann, bo, tab, watcher]) {
    await expect.poll(() => updates.at(-1)?.next).toBeDefined();
  }

  const secrets = [
    [...cards[0], 'bid-of-ann'],
    [...cards[1], 'bid-of-bo'],
  ];
  const found = ({ heard }, texts) => texts.filter((text) => heard.join().includes(text));
  expect(found(ann, secrets[0]).length).toBeGreaterThan(4);
  expect(found(bo, secrets[1]).length).toBeGreaterThan(4);
  expect(found(ann, [...seeds, ...secrets[1]])).toEqual([]);
  for (const client of [bo, tab]) expect(found(client, [...seeds, ...secrets[0]])).toEqual([]);
  expect(found(watcher, [...seeds, ...secrets.flat()])).toEqual([]);
});

test('stored rooms, and their history, survive a new shape of state', async () => {
  const first = await startApp({ games: [sealedBids] });
  const { id, ann, bo } = await seated(first.url);
  await ann.act(id, { bid: 'one' });
  await first.app.close();

  const second = {
    ...sealedBids,
    version: 2,
    migrate: (state, from) => ({ ...state, placed: state.bids.filter(Boolean).length, from }),
    act: (state) => ({ state: { ...state, placed: state.placed + 1, from: null } }),
    view: ({ placed, from }) => ({ placed, from }),
  };
  const { url } = await startApp({ games: [second], database: first.database });
  const back = await stockClient(url, { token: bo.token });
  expect((await http(`${url}/api/rooms`)).body.rooms[0].state).toEqual({ placed: 1, from: 1 });
  expect(await back.sit(id)).toMatchObject({ seat: 1, room: { state: { placed: 1, from: 1 } } });
  expect(await back.act(id, { bid: 'two' })).toMatchObject({ ok: true, seq: 4 });

  const { updates } = (await http(`${url}/api/rooms/${id}/updates`)).body;
  expect(updates.map(({ state }) => state)).toEqual([
    ...Array(3).fill({ placed: 0, from: 1 }),
    { placed: 1, from: 1 },
    { placed: 2, from: null },
  ]);
});
