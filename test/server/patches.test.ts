import { describe, expect, test } from 'vitest';
import { defineGame, kalah } from '../../shared/index.js';
import { inStore } from '../faults/crowd.js';
import { startApp } from '../support/app.js';
import { http, refusal, sowing, stockClient } from '../support/client.js';
import { patchClient, patched } from '../support/patch-client.js';
import { times } from '../support/times.js';
import { carelessWorld, hiddenWorld, world } from '../support/world.js';

const games = [world, hiddenWorld, carelessWorld, kalah];
const text = JSON.stringify;

async function seated(game, options, settings) {
  const server = await startApp({ games, rateLimit: false, ...settings });
  const [ann, bo, viewer] = await times(3, () => patchClient(server.url));
  const { id } = await ann.create({ game: game.id, options });
  await viewer.watch(id);
  await ann.sit(id, 'Ann');
  await bo.sit(id, 'Bo');
  return { ...server, id, ann, bo, viewer };
}

async function expectLikeFreshJoin(url, client) {
  const fresh = await stockClient(url, { token: client.token });
  const { room } = await fresh.must('room:join', { roomId: client.room.id, as: 'returning' });
  await expect.poll(() => text(client.room)).toBe(text(room));
}

describe.for([world, hiddenWorld, carelessWorld])('in $id', (game) => {
  test('patches give what a fresh join would, from the seating to the rematch', async () => {
    const { url, id, ann, bo, viewer } = await seated(game);
    const steps = [
      () => ann.act(id, { move: 3, note: 'a' }),
      () => bo.sit(id, 'Bob'),
      () => bo.act(id, { move: 59 }),
      () => bo.act(id, { end: true }),
      () => ann.must('room:rematch', { roomId: id }),
      () => bo.must('room:rematch', { roomId: id }),
    ];
    for (const step of steps) {
      await step();
      for (const client of [ann, bo, viewer]) await expectLikeFreshJoin(url, client);
    }
    expect(viewer.room).toMatchObject({ result: { winners: [0] }, next: expect.any(String) });
    expect([ann.updates, viewer.syncs]).toEqual([[], []]);
  });

  test('a step sends what it changes, also when the log takes a whole state', async () => {
    const { url, id, ann, viewer, database } = await seated(game);
    const old = await stockClient(url);
    await old.watch(id);
    await times(100, (n) => ann.act(id, { move: n % 60 }));
    await expect.poll(() => [viewer.room.seq, old.updates.length]).toEqual([102, 100]);
    expect(viewer.patches.slice(2).map(({ patch }) => patch.length)).toEqual(Array(100).fill(1));
    expect(old.updates.at(-1).state).toEqual(viewer.room.state);
    const log = await inStore(database, (store) => store.entries(id, 3, 100));
    expect(log.filter(({ wholeSeq }) => wholeSeq === null)).toHaveLength(2);
  });

  test('a refused action leaves no trace', async () => {
    const { app, id, ann } = await seated(game);
    expect(await ann.act(id, { move: 60, note: 'no' })).toMatchObject(refusal('ILLEGAL_ACTION'));
    await ann.act(id, { move: 0 });
    expect((await app.parlour.read(id)).state.notes).toEqual(['', '']);
  });

  test('every entry reads back after a restart, in each way', { tags: 'slow' }, async () => {
    const { app, url: first, id, ann, database } = await seated(game);
    const old = await stockClient(first);
    const seen = [(await old.watch(id)).room.state];
    await times(90, (n) => ann.act(id, { move: (n * 7) % 60, note: `note ${n}` }));
    await expect.poll(() => old.updates.length).toBe(90);
    seen.push(...old.updates.map(({ state }) => state));
    await app.close();

    const { url } = await startApp({ games, database });
    expect((await http(`${url}/api/rooms`)).body.rooms[0].state).toEqual(seen.at(-1));
    const history = async (query) => (await http(`${url}/api/rooms/${id}/updates?${query}`)).body;
    expect((await history('after=1')).updates.map(({ state }) => state)).toEqual(seen);
    for (const [n, state] of seen.entries()) {
      const { room, patches } = await history(`after=${n + 2}&patches=true`);
      expect(text(room.state)).toBe(text(state));
      expect(text(patches.reduce(patched, room).state)).toBe(text(seen.at(-1)));
    }
  });
});

test.for([hiddenWorld, carelessWorld])('no patch of $id holds another’s secret', async (game) => {
  const { id, ann, bo, viewer } = await seated(game);
  await Promise.all([ann.act(id, { note: 'Ann’s secret' }), bo.act(id, { note: 'Bo’s secret' })]);
  await expect.poll(() => [ann, bo, viewer].map(({ room }) => room.seq)).toEqual([4, 4, 4]);
  const secretsOf = async (client) => {
    const history = await client.must('room:history', { roomId: id, patches: true });
    expect(text(history.patches.reduce(patched, history.room))).toBe(text(client.room));
    return [...new Set(text([client.patches, history]).match(/\w+’s secret/g))];
  };
  expect(await secretsOf(ann)).toEqual(['Ann’s secret']);
  expect(await secretsOf(bo)).toEqual(['Bo’s secret']);
  expect(await secretsOf(viewer)).toEqual([]);
});

test('an action’s id goes only to the connection that sent it', async () => {
  const { url, id, ann, bo } = await seated(kalah);
  const otherTab = await patchClient(url, { token: ann.token });
  await otherTab.sit(id);
  await ann.act(id, sowing(0), { id: 'a "move"' });
  await expect.poll(() => [bo, otherTab].map(({ room }) => room.seq)).toEqual([3, 3]);
  const ids = [ann, bo, otherTab].map(({ patches }) => patches.at(-1).id);
  expect(ids).toEqual(['a "move"', undefined, undefined]);
  await expectLikeFreshJoin(url, bo);
});

test('a quick match takes patches, and stops seeking in one', async () => {
  const { url } = await startApp();
  const [ann, bo] = await times(2, () => patchClient(url));
  await ann.enter('room:match', { game: 'kalah' });
  await bo.enter('room:match', { game: 'kalah' });
  await expect.poll(() => ann.room).toMatchObject({ status: 'playing', seeking: false });
  await expectLikeFreshJoin(url, ann);
});

test('someone who sits down costs the others one seat, however many there are', async () => {
  const { url, id, viewer } = await seated(world, { seats: 300 });
  await (await patchClient(url)).sit(id, 'Cy');
  await expect
    .poll(() => viewer.patches[2]?.patch)
    .toEqual([{ op: 'replace', path: '/seats/2', value: { name: 'Cy' } }]);
});

test('a page of history with patches has the room at its start', async () => {
  const { id, ann } = await seated(world);
  await times(5, (move) => ann.act(id, { move }));
  const seqsOf = async (request) => {
    const page = await ann.must('room:history', { roomId: id, patches: true, ...request });
    return [page.room.seq, page.patches.map(({ seq }) => seq)];
  };
  expect(await seqsOf({ limit: 3 })).toEqual([0, [1, 2]]);
  expect(await seqsOf({ after: 4, limit: 2 })).toEqual([4, [5, 6]]);
  expect(await seqsOf({ after: 7 })).toEqual([7, []]);
  expect(await seqsOf({ after: 99 })).toEqual([7, []]);
});

test('a log that loses its tail syncs those who take patches, and drops the others', async () => {
  const { url, id, ann, database } = await seated(hiddenWorld);
  const old = await stockClient(url);
  await old.watch(id);
  await times(3, (move) => ann.act(id, { move }));
  await inStore(database, (store) =>
    store.database.query('DELETE FROM entries WHERE seq > 3 RETURNING 1', []),
  );
  expect(await ann.act(id, { move: 9 })).toEqual({ ok: true, seq: 4 });
  expect(ann.syncs).toMatchObject([{ seat: 0, room: { seq: 3 } }]);
  await expectLikeFreshJoin(url, ann);
  await expect.poll(() => old.socket.connected).toBe(false);
});

test('the host’s code may change the rooms that it is given', async () => {
  const { app, id, ann } = await seated(world);
  (await app.parlour.read(id)).state.things.length = 0;
  (await app.parlour.list()).rooms[0].state.notes.length = 0;
  await ann.act(id, { move: 0 });
  expect((await app.parlour.read(id)).state).toMatchObject({
    things: { length: 60 },
    notes: ['', ''],
  });
});

test('a view that throws for a seat that is away stores nothing', async () => {
  const view = (state, seat) => (seat === 1 && state.notes[0] ? state.missing.field : state);
  const game = defineGame({ ...world, view });
  const { app, id, ann, bo } = await seated(game, {}, { games: [game] });
  await bo.must('room:leave', { roomId: id });
  expect(await ann.act(id, { note: 'a' })).toMatchObject(refusal('INTERNAL'));
  expect((await app.parlour.read(id)).seq).toBe(2);
});

test('a seat whose view throws is not taken', async () => {
  const game = defineGame({
    ...world,
    view: (state, seat) => (seat === 0 ? state.missing.field : state),
  });
  const { app, url } = await startApp({ games: [game] });
  const { id: roomId } = await app.parlour.create({ game: 'world' });
  const answer = await (await stockClient(url)).ask('room:join', { roomId, as: 'player' });
  expect(answer).toMatchObject(refusal('INTERNAL'));
  expect((await app.parlour.read(roomId)).seats).toEqual([null, null]);
});
