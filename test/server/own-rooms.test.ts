import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { refusal, seatedKalah, sowing, stockClient } from '../support/client.js';
import { sdk } from '../support/sdk.js';

const namesIn = ({ seats }) => seats.map((seat) => seat?.name ?? null);

describe('room:remove', () => {
  test('frees a seat that other tabs use, and none of them takes it again', async () => {
    const first = await startApp();
    const token = 'a'.repeat(22);
    const clients = [sdk(first.url, { token }), sdk(first.url, { token })];
    const { id } = await clients[0].create({ game: 'kalah' });
    const [tab, other] = await Promise.all(clients.map((c) => c.join(id, { as: 'player' })));

    await tab.remove(0);
    expect([tab.seat, tab.seats]).toEqual([null, [null, null]]);
    await expect.poll(() => [other.connected, other.seat]).toEqual([true, null]);
    expect((await first.app.parlour.read(id)).seats).toEqual([null, null]);

    await other.sit('Ann');
    expect([other.seat, namesIn(other)]).toEqual([0, ['Ann', null]]);
  });

  test('holds against a tab that was offline at the time', async () => {
    const { url } = await startApp();
    const ann = await stockClient(url);
    const { id: roomId } = await ann.create({ game: 'kalah' });
    await ann.must('room:join', { roomId, as: 'player', patches: true });
    await ann.must('room:remove', { roomId, seat: 0 });
    const back = await stockClient(url, { token: ann.token });
    const joined = await back.must('room:join', { roomId, as: 'player', had: { seat: 0, seq: 1 } });
    expect([joined.seat, joined.room.seats]).toEqual([null, [null, null]]);
  });

  test('is safe to repeat, and frees no seat but the one that was seen', async () => {
    const { url, app } = await startApp();
    const [ann, bo] = [await stockClient(url), await stockClient(url)];
    const { id: roomId } = await ann.create({ game: 'kalah' });
    const sit = (client, name) =>
      client.must('room:join', { roomId, as: 'player', name, patches: true });
    const request = { roomId, seat: 0, after: (await sit(ann, 'Ann')).room.seq };
    await sit(ann, 'Anna');

    expect(await bo.ask('room:remove', request)).toMatchObject(refusal('FORBIDDEN'));
    expect(await bo.ask('room:remove', { roomId, seat: 1 })).toMatchObject(refusal('FORBIDDEN'));
    expect(await ann.ask('room:remove', { roomId, seat: 2 })).toMatchObject(refusal('BAD_REQUEST'));
    await ann.must('room:remove', request);
    await ann.must('room:remove', request);
    await sit(ann, 'Ann');
    expect(await ann.ask('room:remove', request)).toMatchObject(refusal('STALE'));

    await sit(bo, 'Bo');
    const late = await ann.ask('room:remove', { roomId, seat: 0 });
    expect(late).toMatchObject(refusal('ILLEGAL_ACTION'));
    expect(namesIn(await app.parlour.read(roomId))).toEqual(['Ann', 'Bo']);
  });
});

test('a rematch request can be withdrawn or declined, until it is agreed', async () => {
  const { url, app } = await startApp();
  const { id: roomId, players } = await seatedKalah(url);
  const [ann, bo] = players;
  await ann.act(roomId, { type: 'resign' });
  const asking = async () => (await app.parlour.read(roomId)).seats.map((seat) => seat.rematch);
  const no = { roomId, want: false };

  for (const player of [ann, bo]) {
    await ann.must('room:rematch', { roomId });
    expect(await (await stockClient(url)).ask('room:rematch', no)).toMatchObject(
      refusal('NOT_SEATED'),
    );
    expect(await asking()).toEqual([true, undefined]);
    await player.must('room:rematch', no);
    expect(await asking()).toEqual([undefined, undefined]);
  }

  await Promise.all([ann.must('room:rematch', { roomId }), ann.must('room:rematch', no)]);
  await bo.must('room:rematch', { roomId });
  expect((await app.parlour.read(roomId)).next).toBeUndefined();
  await ann.must('room:rematch', { roomId });
  const agreed = await app.parlour.read(roomId);
  await bo.must('room:rematch', no);
  expect(await app.parlour.read(roomId)).toEqual(agreed);
  expect(agreed.next).toBeDefined();
});

describe('room:mine', () => {
  test('has the rooms that were made or moved in without a seat, if asked', async () => {
    const { url } = await startApp();
    const [ann, bo] = [sdk(url), sdk(url)];
    const shared = await ann.create({ game: 'kalah', open: true });
    const orchard = await ann.create({ game: 'orchard', listed: false });
    const seated = await ann.create({ game: 'kalah' });
    await ann.join(seated.id, { as: 'player' });
    await bo.join(orchard.id, { as: 'spectator' });
    const board = await bo.join(shared.id, { as: 'returning' });
    await board.act(sowing(0));
    await board.act({ type: 'resign' });
    await board.rematch();

    const listOf = async (client) =>
      (await client.listMyRooms()).rooms.map(({ room, seat }) => [room.id, seat]);
    expect(await listOf(ann)).toEqual([
      [seated.id, 0],
      [orchard.id, null],
      [shared.id, null],
    ]);
    expect(await listOf(bo)).toEqual([
      [board.snapshot.next, null],
      [shared.id, null],
    ]);
    expect((await ann.myRooms()).map(({ room }) => room.id)).toEqual([seated.id]);
    expect(JSON.stringify(await ann.listMyRooms())).not.toMatch(/members|owner/);
  });

  test('goes on past the newest 50, with each room once', { tags: 'slow' }, async () => {
    const { url } = await startApp({ rateLimit: false });
    const ann = await stockClient(url);
    const ids = [];
    for (let n = 0; n < 110; n++) {
      ids.unshift((await ann.create({ game: 'kalah' })).id);
      if (n % 2) await ann.sit(ids[0]);
    }
    const pagesOf = async (query) => {
      const { rooms, cursor } = await ann.must('room:mine', query);
      const rest = cursor === null ? [] : await pagesOf({ ...query, cursor });
      return [rooms.map(({ room }) => room.id), ...rest];
    };
    const seated = ids.filter((_, n) => n % 2 === 0);
    expect(await pagesOf({})).toEqual([seated.slice(0, 50), seated.slice(50)]);
    expect(await pagesOf({ all: true })).toEqual([0, 50, 100].map((n) => ids.slice(n, n + 50)));
    expect(await ann.ask('room:mine', { cursor: 'x' })).toMatchObject(refusal('BAD_REQUEST'));
  });
});
