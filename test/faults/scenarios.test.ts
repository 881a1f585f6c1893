import { expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { http, metric, seatedKalah, sowing, stockClient } from '../support/client.js';
import { times } from '../support/times.js';

const outcomes = (answers) => answers.map(({ error }) => error?.code ?? 'ok').sort();

test('of 50 joins that race for two seats, two sit and the others are told why not', async () => {
  const { url } = await startApp();
  const clients = await times(50, () => stockClient(url));
  const { id: roomId } = await clients[0].create({ game: 'kalah' });
  const answers = await times(50, (n) =>
    clients[n].ask('room:join', { roomId, as: 'player', name: `Racer ${n}` }),
  );
  expect(outcomes(answers)).toEqual([...Array(48).fill('ROOM_FULL'), 'ok', 'ok']);
  const winners = [0, 1].map((seat) => answers.findIndex((answer) => answer.seat === seat));
  expect((await http(`${url}/api/rooms/${roomId}`)).body.room).toMatchObject({
    seq: 2,
    seats: winners.map((n) => ({ name: `Racer ${n}` })),
  });
});

test('one token that races itself from many tabs takes one seat', async () => {
  const { url } = await startApp();
  const tabs = await times(10, () => stockClient(url, { token: 'the same token in every tab' }));
  const { id } = await tabs[0].create({ game: 'kalah' });
  const answers = await times(10, (n) => tabs[n].sit(id));
  expect(answers).toMatchObject(Array(10).fill({ seat: 0, room: { seq: 1, status: 'waiting' } }));
});

test('a rejoin works while the old socket looks open, and outlasts its end', async () => {
  const { url } = await startApp();
  const { id, players: [old, bo] } = await seatedKalah(url); // prettier-ignore
  const { ws } = old.socket.io.engine.transport;
  ws.pause();

  const ann = await stockClient(url, { token: old.token });
  expect(await ann.sit(id)).toMatchObject({ seat: 0, room: { seq: 2 } });
  expect(await metric(url, 'parlour_connections')).toBe(3);
  expect(await ann.act(id, sowing(1))).toEqual({ ok: true, seq: 3 });

  ws.terminate();
  await expect.poll(() => metric(url, 'parlour_connections')).toBe(2);
  await (await stockClient(url)).watch(id);
  await expect.poll(() => bo.presence).toMatchObject({ online: [true, true], spectators: 1 });
  await bo.act(id, sowing(1));
  await expect.poll(() => ann.updates.map(({ seq }) => seq)).toEqual([3, 4]);
});

test('of two moves on one seq, one is applied and the other is answered as stale', async () => {
  const { url } = await startApp();
  const tabs = await times(2, () => stockClient(url));
  const rooms = await times(20, () => tabs[0].create({ game: 'kalah', open: true }));
  for (const { id } of rooms) {
    const answers = await times(2, (n) => tabs[n].act(id, sowing(n), { after: 0 }));
    expect(outcomes(answers)).toEqual(['STALE', 'ok']);
    const { room } = (await http(`${url}/api/rooms/${id}`)).body;
    expect(room.seq).toBe(1);
    expect(room.state.pits[0][answers.findIndex(({ ok }) => ok)]).toBe(0);
  }
});
