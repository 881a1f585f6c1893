import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { http, refusal, seatedKalah, sowing, stockClient } from '../support/client.js';

describe('quick match', () => {
  const match = (client, options) => client.must('room:match', { game: 'kalah', options });

  test('thirty who ask at once make fifteen games', async () => {
    const { url } = await startApp();
    const clients = await Promise.all(Array.from({ length: 30 }, () => stockClient(url)));
    const answers = await Promise.all(clients.map((client) => match(client)));
    expect(new Set(answers.map(({ room }) => room.id)).size).toBe(15);
    expect(new Set(answers.map(({ room, seat }) => room.id + seat)).size).toBe(30);
  });

  test('pairs only the same options, however they are written, and never one token twice', async () => {
    const { url } = await startApp();
    const [ann, bo, cy] = await Promise.all([1, 2, 3].map(() => stockClient(url)));
    const { room } = await match(ann);
    expect(room).toMatchObject({ status: 'waiting', seeking: true });
    const otherTab = await stockClient(url, { token: ann.token });
    expect(await match(otherTab)).toMatchObject({ seat: 0, room: { id: room.id, seq: room.seq } });
    expect((await match(bo, { stones: 4 })).room.id).not.toBe(room.id);
    expect(await match(cy, { stones: 6, pits: 6 })).toMatchObject({
      seat: 1,
      room: { id: room.id, status: 'playing', seeking: false },
    });
  });

  test.each(['leaves', 'disconnects'])('nobody is paired with someone who %s', async (how) => {
    const { url } = await startApp();
    const [ann, bo, viewer] = await Promise.all([1, 2, 3].map(() => stockClient(url)));
    const { room } = await match(ann);
    await viewer.watch(room.id);
    await expect.poll(() => viewer.presence?.online).toEqual([true, false]);
    if (how === 'leaves') await ann.must('room:leave', { roomId: room.id });
    else ann.socket.disconnect();
    await expect.poll(() => viewer.presence.online).toEqual([false, false]);
    expect(await match(bo)).toMatchObject({ seat: 0, room: { status: 'waiting' } });
  });
});

describe('rematch', () => {
  test('once both have asked, the next room has the seats swapped', async () => {
    const { url } = await startApp();
    const { id: roomId, players } = await seatedKalah(url, { stones: 3 });
    const [ann, bo] = players;
    const viewer = await stockClient(url);
    await viewer.watch(roomId);
    expect(await ann.ask('room:rematch', { roomId })).toMatchObject(refusal('ILLEGAL_ACTION'));
    await ann.act(roomId, { type: 'resign' });
    expect(await viewer.ask('room:rematch', { roomId })).toMatchObject(refusal('NOT_SEATED'));

    await Promise.all([ann, ann].map((player) => player.must('room:rematch', { roomId })));
    expect(ann.updates.at(-1)).toMatchObject({ seq: 4, seats: [{ rematch: true }, {}] });
    await Promise.all([bo, bo, ann].map((player) => player.must('room:rematch', { roomId })));
    await expect
      .poll(() => viewer.updates.at(-1))
      .toMatchObject({ seq: 5, next: expect.any(String) });

    const { seat, room } = await bo.sit(viewer.updates.at(-1).next);
    expect(seat).toBe(0);
    expect(room).toMatchObject({ seq: 0, status: 'playing', options: { stones: 3 } });
    expect(room.seats).toEqual([{ name: 'Bo' }, { name: 'Ann' }]);
    expect((await bo.must('room:mine', {})).rooms).toMatchObject([
      { room: { id: room.id }, seat: 0, yourTurn: true },
      { room: { id: roomId, next: room.id }, seat: 1, yourTurn: false },
    ]);
  });

  test('with no seats one viewer is enough, and the new room runs by itself', async () => {
    const { url } = await startApp();
    const viewer = await stockClient(url, { auth: {} });
    const { id: roomId } = await viewer.create({
      game: 'orchard',
      options: { intervalMs: 20, growths: 2 },
    });
    const finished = async () => (await http(`${url}/api/rooms?status=finished`)).body.rooms;
    await expect.poll(finished).toHaveLength(1);
    await viewer.must('room:rematch', { roomId });
    await expect.poll(finished).toHaveLength(2);
  });
});

describe('bots', () => {
  test('the computer takes its turns, and agrees to a rematch', async () => {
    const { url } = await startApp();
    const ann = await stockClient(url);
    const { id: roomId } = await ann.create({ game: 'kalah', bots: { 1: 'easy' } });
    expect((await ann.sit(roomId)).room).toMatchObject({
      status: 'playing',
      seats: [{}, { bot: 'easy' }],
    });
    await ann.act(roomId, sowing(1));
    await expect.poll(() => ann.updates.at(-1).state.turn).toBe(0);
    await expect.poll(() => ann.presence?.online).toEqual([true, true]);

    await ann.act(roomId, { type: 'resign' });
    await ann.must('room:rematch', { roomId });
    const next = `${url}/api/rooms/${ann.updates.at(-1).next}`;
    await expect
      .poll(async () => (await http(next)).body.room)
      .toMatchObject({ seats: [{ bot: 'easy' }, {}], state: { turn: 1 } });
  });

  test('a game between computers goes on after a restart, with nobody there', async () => {
    const { app, url, database } = await startApp();
    await http(`${url}/api/rooms`, 'POST', { game: 'kalah', bots: { 0: 'easy', 1: 'easy' } });
    await app.close();
    const restarted = await startApp({ database });
    await expect
      .poll(async () => (await http(`${restarted.url}/api/rooms`)).body.rooms)
      .toMatchObject([{ status: 'finished' }]);
  });
});
