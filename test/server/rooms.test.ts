import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { http, refusal, seatedKalah, sowing, stockClient } from '../support/client.js';

describe('seats', () => {
  test('a room waits, starts when full, and then lets people only watch', async () => {
    const { url } = await startApp();
    const [ann, bo, cy] = await Promise.all([1, 2, 3].map(() => stockClient(url)));
    const room = await ann.create({ game: 'kalah' });
    expect(room).toMatchObject({ seq: 0, status: 'waiting', seats: [null, null] });
    expect(room.options).toEqual({ pits: 6, stones: 6, capture: 'always' });

    expect(await ann.sit(room.id, 'Ann')).toMatchObject({ seat: 0, room: { seq: 1 } });
    expect(await ann.act(room.id, sowing(0))).toMatchObject(refusal('NOT_STARTED'));
    const { room: started } = await bo.sit(room.id);
    expect(started.status).toBe('playing');
    expect(started.seats).toEqual([{ name: 'Ann' }, { name: 'Player 2' }]);

    expect(await cy.ask('room:join', { roomId: room.id, as: 'player' })).toMatchObject(
      refusal('ROOM_FULL'),
    );
    expect(await cy.watch(room.id)).toMatchObject({ seat: null });
    expect(await cy.act(room.id, sowing(0))).toMatchObject(refusal('NOT_SEATED'));
    await expect
      .poll(() => ann.presence)
      .toEqual({ roomId: room.id, online: [true, true], spectators: 1 });
    bo.socket.disconnect();
    await expect.poll(() => cy.presence?.online).toEqual([true, false]);
  });

  test('a token gets its seat back, and only a new name is stored', async () => {
    const { url } = await startApp();
    const { id, players } = await seatedKalah(url);
    const tab = await stockClient(url, { token: players[1].token });
    expect(await tab.sit(id)).toMatchObject({ seat: 1, room: { seq: 2 } });
    expect(await tab.sit(id, 'Bo')).toMatchObject({ seat: 1, room: { seq: 2 } });
    expect(await tab.must('room:join', { roomId: id, as: 'returning' })).toMatchObject({ seat: 1 });
    expect(await tab.sit(id, 'ボー')).toMatchObject({
      room: { seq: 3, seats: [{}, { name: 'ボー' }] },
    });
  });

  test('returning never takes a free seat, and no token means no seat', async () => {
    const { url } = await startApp();
    const nobody = await stockClient(url, { auth: {} });
    const { id: roomId } = await nobody.create({ game: 'kalah' });
    expect(await nobody.ask('room:join', { roomId, as: 'player' })).toMatchObject(
      refusal('NOT_SEATED'),
    );
    const visitor = await stockClient(url);
    expect(await visitor.must('room:join', { roomId, as: 'returning' })).toMatchObject({
      seat: null,
      room: { seq: 0 },
    });
  });

  test('leaving frees a seat only before the start, and stops the updates', async () => {
    const { url } = await startApp();
    const [ann, bo] = [await stockClient(url), await stockClient(url)];
    const { id: roomId } = await ann.create({ game: 'kalah' });
    await ann.sit(roomId, 'Ann');
    await ann.must('room:leave', { roomId });
    expect(await bo.sit(roomId, 'Bo')).toMatchObject({ seat: 0 });
    await bo.must('room:leave', { roomId, keepSeat: true });
    expect(await ann.sit(roomId, 'Ann')).toMatchObject({ seat: 1 });
    await ann.must('room:leave', { roomId });

    expect(await bo.act(roomId, sowing(1))).toEqual({ ok: true, seq: 5 });
    expect(await ann.act(roomId, sowing(1))).toEqual({ ok: true, seq: 6 });
    expect([...ann.updates, ...bo.updates]).toEqual([]);
  });

  test('requests sent without waiting keep their order', async () => {
    const { url } = await startApp();
    const ann = await stockClient(url);
    const { id } = await ann.create({ game: 'mario' });
    const collect = (points) => ann.act(id, { type: 'collect', points });
    const [, ...answers] = await Promise.all([ann.sit(id), collect(1), collect(10), collect(20)]);
    expect(answers.map(({ seq }) => seq)).toEqual([2, 3, 4]);
    expect(ann.updates.map(({ state }) => state.points)).toEqual([1, 11, 31]);
  });

  test.each(['short', 'x'.repeat(129), 12345, ''])(
    'the token %j fails the connection',
    async (token) => {
      const { url } = await startApp();
      await expect(stockClient(url, { token })).rejects.toThrow('22 to 128 characters');
    },
  );
});

describe('actions', () => {
  test.each([['websocket'], ['polling'], ['polling', 'websocket']])(
    'everyone gets each update in order over %s',
    async (...transports) => {
      const { url } = await startApp();
      const { id, players } = await seatedKalah(url, { pits: 4, stones: 3 });
      const viewer = await stockClient(url, { transports });
      let { state } = (await viewer.watch(id)).room;
      while (state.winner === null) {
        const mover = players[state.turn];
        const { seq } = await mover.act(id, sowing(state.pits[state.turn].findIndex(Boolean)));
        expect(mover.updates.at(-1).seq).toBe(seq);
        ({ state } = mover.updates.at(-1));
      }
      const { updates } = (await http(`${url}/api/rooms/${id}/updates?after=2`)).body;
      expect(updates.at(-1).status).toBe('finished');
      await expect.poll(() => viewer.updates).toEqual(updates);
    },
  );

  test('a refusal names its cause and stores nothing', async () => {
    const { url } = await startApp();
    const { id, players } = await seatedKalah(url);
    const [ann, bo] = players;
    await ann.act(id, sowing(0));
    expect(await bo.act(id, sowing(0))).toMatchObject(refusal('NOT_YOUR_TURN'));
    expect(await ann.act(id, sowing(0))).toMatchObject(refusal('ILLEGAL_ACTION'));
    expect(await ann.act(id, sowing(1), { after: 2 })).toMatchObject(refusal('STALE'));
    expect(await ann.act('nowhere', sowing(1))).toMatchObject(refusal('NOT_FOUND'));
    expect((await ann.act(id, sowing('one'))).error).toEqual({
      code: 'BAD_REQUEST',
      message: expect.stringContaining('action.pit'),
    });
    expect((await ann.act(id, sowing(1), { id: '' })).error.message).toMatch(/^id:/);
    expect((await ann.ask('room:dance', {})).error.message).toContain('room:dance');
    expect(await bo.act(id, { type: 'resign' })).toEqual({ ok: true, seq: 4 });
    expect(await ann.act(id, sowing(1))).toMatchObject(refusal('GAME_OVER'));
  });

  test('an id counts once for each seat, also after the game and a restart', async () => {
    const { app, url, database } = await startApp();
    const { id, players } = await seatedKalah(url);
    const [ann, bo] = players;
    const same = { id: 'one\0\ud800' };
    const answers = await Promise.all([1, 2, 3].map(() => ann.act(id, sowing(0), same)));
    expect(answers).toEqual(Array(3).fill({ ok: true, seq: 3 }));
    expect(await ann.act(id, sowing(1), same)).toEqual({ ok: true, seq: 3 });
    expect(await bo.act(id, { type: 'resign' }, same)).toEqual({ ok: true, seq: 4 });

    await app.close();
    const again = await stockClient((await startApp({ database })).url, { token: ann.token });
    expect(await again.act(id, sowing(0), { ...same, after: 2 })).toEqual({ ok: true, seq: 3 });
    expect((await again.sit(id)).room.seq).toBe(4);
  });

  test('in an open room anyone acts for the side to move, and ids are the room’s', async () => {
    const { url } = await startApp();
    const [one, other] = [await stockClient(url, { auth: {} }), await stockClient(url)];
    const room = await one.create({ game: 'kalah', open: true });
    expect(room).toMatchObject({ status: 'playing', seats: [], listed: false });
    expect(await one.sit(room.id)).toMatchObject({ seat: null });
    expect(await one.act(room.id, sowing(1), { id: 'a' })).toEqual({ ok: true, seq: 1 });
    expect(await other.act(room.id, sowing(1), { id: 'a' })).toEqual({ ok: true, seq: 1 });
    expect(await one.act(room.id, sowing(1))).toEqual({ ok: true, seq: 2 });
    expect(one.updates.map(({ state }) => state.turn)).toEqual([1, 0]);
  });

  test.each([
    [{ game: 'chess' }, '"chess"'],
    [{ game: 'kalah', options: { pits: 9 } }, 'options.pits'],
    [{ game: 'kalah', options: { pitz: 4 } }, 'pitz'],
    [{ game: 'kalah', listd: false }, 'listd'],
    [{ game: 'kalah', bots: { 2: 'easy' } }, 'no seat "2"'],
    [{ game: 'kalah', open: true, bots: { others: 'easy' } }, 'an open room has no seats'],
    [{ game: 'mario', bots: { 0: 'easy' } }, 'does not play mario'],
  ])('creating %j is refused', async (request, cause) => {
    const { url } = await startApp();
    const { error } = await (await stockClient(url)).ask('room:create', request);
    expect(error).toEqual({ code: 'BAD_REQUEST', message: expect.stringContaining(cause) });
  });
});

describe('timers', () => {
  test('ticks are stored at their scheduled times, with nobody watching and across a restart', async () => {
    const { app, url, database, clock } = await startApp();
    const { room } = (
      await http(`${url}/api/rooms`, 'POST', { game: 'orchard', options: { intervalMs: 4000 } })
    ).body;
    clock.skip(10 * 4000);
    await app.close();

    const restarted = await startApp({ database, clock });
    clock.skip(20 * 4000);
    const finished = async () =>
      (await http(`${restarted.url}/api/rooms?status=finished`)).body.rooms;
    await expect.poll(finished).toHaveLength(1);
    const { updates } = (await http(`${restarted.url}/api/rooms/${room.id}/updates`)).body;
    expect(updates.map(({ at }) => at - room.at)).toEqual(
      Array.from({ length: 31 }, (_, n) => n * 4000),
    );
  });

  test('a flag falls with nobody connected, across a restart', async () => {
    const { app, url, database, clock } = await startApp();
    const { id, players } = await seatedKalah(url, { clock: { initialMs: 600_000 } });
    await players[0].act(id, sowing(1));
    await players[1].act(id, sowing(1));
    const { at } = players[1].updates.at(-1);
    await app.close();

    const restarted = await startApp({ database, clock });
    clock.skip(600_000);
    await expect
      .poll(async () => (await http(`${restarted.url}/api/rooms`)).body.rooms)
      .toMatchObject([
        { status: 'finished', at: at + 600_000, state: { winner: 1, ending: 'time' } },
      ]);
  });
});

test('a connection’s changes keep their order, whatever else it has asked for', async () => {
  const { url } = await startApp();
  const { id: roomId, players } = await seatedKalah(url);
  for (const [ann, before] of [
    [players[0], ['room:mine', {}]],
    [players[1], ['room:join', { roomId, as: 'player' }]],
  ]) {
    const { room } = await ann.must('room:match', { game: 'mario-run' });
    const answers = await Promise.all([
      ann.ask(...before),
      ann.act(room.id, { type: 'quit' }),
      ann.ask('room:rematch', { roomId: room.id }),
    ]);
    expect(answers).toMatchObject(Array(3).fill({ ok: true }));
  }
});
