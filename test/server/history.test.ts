import { expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { http, refusal, stockClient } from '../support/client.js';
import { notebook, sdk } from '../support/sdk.js';
import { sealedBids } from '../support/sealed-bids.js';

/** Bo sits down second, and both bid. */
async function playRound() {
  const { url } = await startApp({ games: [sealedBids] });
  const [ann, bo] = [await stockClient(url), await stockClient(url)];
  const { id: roomId } = await ann.create({ game: 'sealed-bids' });
  await ann.sit(roomId);
  await bo.sit(roomId);
  await bo.act(roomId, { bid: 'from Bo' });
  await ann.act(roomId, { bid: 'from Ann' });
  const watched = (await http(`${url}/api/rooms/${roomId}/updates`)).body.updates;
  return { url, roomId, ann, bo, watched };
}

test('a player gets back what they were sent, and before their seat what a spectator was', async () => {
  const { url, roomId, bo, watched } = await playRound();
  const reloaded = await stockClient(url, { token: bo.token });
  const { updates } = await reloaded.must('room:history', { roomId });
  await expect.poll(() => bo.updates).toEqual(updates.slice(3));
  expect(updates.slice(0, 2)).toEqual(watched.slice(0, 2));
  expect(updates[2].state.card).toContain('card-');
  expect(JSON.stringify(updates)).toContain('from Bo');
  expect(JSON.stringify(updates)).not.toContain('from Ann');
  const page = await reloaded.must('room:history', { roomId, after: 2, limit: 1 });
  expect(page.updates).toEqual([updates[3]]);
  expect((await reloaded.must('room:history', { roomId, after: 99 })).updates).toEqual([]);
});

test('someone without a seat gets a spectator’s history, and a bad request its reason', async () => {
  const { url, roomId, watched } = await playRound();
  for (const stranger of [await stockClient(url), await stockClient(url, { auth: {} })]) {
    expect((await stranger.must('room:history', { roomId })).updates).toEqual(watched);
    expect(await stranger.ask('room:history', { roomId, limit: 0 })).toMatchObject(
      refusal('BAD_REQUEST'),
    );
    expect(await stranger.ask('room:history', { roomId: 'x' })).toMatchObject(refusal('NOT_FOUND'));
  }
});

test('a seat’s history from before it changed hands is not its new owner’s', async () => {
  const game = { ...sealedBids, view: (_state, seat) => ({ seat }) };
  const { url } = await startApp({ games: [game] });
  const [ann, bo] = [await stockClient(url), await stockClient(url)];
  const { id: roomId } = await ann.create({ game: game.id });
  await ann.sit(roomId);
  await ann.must('room:leave', { roomId });
  await bo.sit(roomId);
  const seatsSeen = async (client) =>
    (await client.must('room:history', { roomId })).updates.map(({ state }) => state.seat);
  expect(await seatsSeen(bo)).toEqual([null, null, null, 0]);
  expect(await seatsSeen(ann)).toEqual([null, null, null, null]);
});

test('the SDK gives a seat’s history only when asked, and only to a handle that has the seat', async () => {
  const { url, roomId, bo, watched } = await playRound();
  const client = sdk(url, { token: bo.token });
  const player = await client.join(roomId, { as: 'returning' });
  const spectator = await client.join(roomId, { as: 'spectator' });
  expect(await player.history(2, { asSeat: true })).toEqual(bo.updates);
  expect(await player.history()).toEqual(watched);
  expect(await spectator.history(-1, { asSeat: true })).toEqual(watched);
});

test('the SDK reads a large history page by page, while the game goes on', async () => {
  const { url } = await startApp({ games: [notebook] });
  const client = sdk(url);
  const room = await client.match({ game: 'notebook', options: { size: 400_000 } });
  for (let note = 0; note < 8; note++) await room.act({ note });
  const drops = [];
  client.onChange(() => drops.push(client.connected));
  const [history] = await Promise.all([room.history(-1, { asSeat: true }), room.act({ note: 8 })]);
  expect([history.map(({ seq }) => seq), drops]).toEqual([[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], []]);
});
