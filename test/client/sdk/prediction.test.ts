import { expect, test } from 'vitest';
import { defineGame, refuse, z } from '../../../shared/index.js';
import { startApp } from '../../support/app.js';
import { badNetwork } from '../../support/network.js';
import { append, notebook, sdk } from '../../support/sdk.js';

/** Its rule changes what it is given, even on the way to a refusal or a throw. */
const tally = defineGame({
  id: 'tally',
  action: z.object({ by: z.int().default(1) }),
  seats: () => 2,
  setup: () => ({ marks: [], turn: 0 }),
  act(state, { by }, { seat }) {
    state.marks.push(`${seat}+${by}`);
    if (by === 13) throw new Error('Unlucky.');
    if (by < 0) return refuse('ILLEGAL_ACTION', 'Only upwards.');
    state.turn = 1 - state.turn;
    return { state };
  },
  turn: ({ turn }) => turn,
  finished: ({ marks }) => marks.length === 3,
});

async function setUp(request, predict) {
  const { url } = await startApp({ games: [notebook, tally] });
  const network = await badNetwork({ url });
  const client = sdk(network.url);
  const { id } = await client.create(request);
  const room = await client.join(id, { as: 'player', predict });
  const tab = () => sdk(url, { token: client.token }).join(id, { as: 'player' });
  return { url, network, client, room, tab };
}

/** What `predicted` was at each change of it. */
function film(room) {
  const frames = [];
  room.onChange(
    () => frames.at(-1) === `${room.predicted.notes}` || frames.push(`${room.predicted.notes}`),
  );
  return frames;
}

test('an action shows within the call, once, and a refused one goes away', async () => {
  const { room } = await setUp({ game: 'notebook' }, append);
  const frames = film(room);
  const { state, snapshot } = room;
  expect(room.predicted).toBe(state);

  const acts = [1, -2, 3].map((note) => room.act({ note }));
  expect(frames).toEqual(['1', '1,-2', '1,-2,3']);
  expect(room.state).toBe(state);
  expect(state.notes).toEqual([]);
  expect(room.snapshot).not.toBe(snapshot);
  expect(room.snapshot).toBe(room.snapshot);

  const { predicted } = room;
  const whenFirstIsStored = new Promise((resolve) => room.onUpdate(() => resolve(room.predicted)));
  await expect(acts[1]).rejects.toMatchObject({ code: 'ILLEGAL_ACTION' });
  expect(room.predicted.notes).toEqual([1, 3]);
  await acts[2];
  expect(await whenFirstIsStored).toBe(predicted);
  expect(frames).toEqual(['1', '1,-2', '1,-2,3', '1,3']);
  expect(room.predicted).toBe(room.state);
});

test('a game predicts by its schema and its rules, for the seat to move in an open room', async () => {
  const { room } = await setUp({ game: 'tally', open: true }, tally);
  const acts = [{}, { by: -1 }, { by: 13 }, { by: 'x' }].map((action) => room.act(action));
  expect(room.predicted.marks).toEqual(['0+1']);
  room.predicted.marks.push('scribble');
  acts.push(...[2, 3, 4].map((by) => room.act({ by })));
  expect(room.predicted.marks).toEqual(['0+1', '1+2', '0+3']);
  expect(room.state.marks).toEqual([]);

  await Promise.allSettled(acts);
  expect(room.state.marks).toEqual(['0+1', '1+2', '0+3']);
});

test('nothing is predicted in a room that waits, for a spectator, or after leaving', async () => {
  const { url, client, room } = await setUp({ game: 'tally' }, tally);
  const unmoved = async (handle) => {
    const act = handle.act({});
    expect(handle.predicted).toBe(handle.state);
    await expect(act).rejects.toThrow();
  };
  await unmoved(room);
  await sdk(url).join(room.id, { as: 'player' });
  await unmoved(await sdk(url).join(room.id, { as: 'spectator', predict: tally }));

  const again = await client.join(room.id, { as: 'player', predict: tally });
  const act = again.act({});
  expect(again.predicted.marks).toEqual(['0+1']);
  const left = again.leave();
  expect(again.predicted).toBe(again.state);
  await Promise.all([act, left]);
});

test('what cannot predict is turned down before a seat is taken', async () => {
  const client = sdk((await startApp({ games: [tally] })).url);
  const { id } = await client.create({ game: 'tally' });
  const secret = { ...tally, view: () => null };
  await expect(client.join(id, { as: 'player', predict: secret })).rejects.toThrow(
    'tally has a "view", so its rules cannot predict.',
  );
  await expect(client.match({ game: 'tally', predict: true })).rejects.toThrow(
    '"predict" must be a game or a function.',
  );
  expect(await client.myRooms()).toEqual([]);
});

test('another tab’s move goes underneath, and ends an action that it makes stale', async () => {
  const { network, room, tab } = await setUp({ game: 'notebook' }, append);
  const other = await tab();
  const frames = film(room);
  const hold = network.holdAnswers();
  await other.act({ note: 1 });
  const acts = [room.act({ note: 2 }, { after: room.seq }), room.act({ note: 3 })];
  hold.release();
  await Promise.allSettled(acts);
  expect(frames.slice(frames.indexOf('2'))).toEqual(['2', '2,3', '1,3']);
});

test('over a drop, a stored action is not shown twice, and an unsent one stays', async () => {
  const { network, room, tab } = await setUp({ game: 'notebook' }, append);
  const other = await tab();
  const frames = film(room);
  network.deaf = true;
  const acts = [room.act({ note: 1 })];
  await expect.poll(() => other.state.notes).toEqual([1]);
  network.cut();
  await expect.poll(() => room.connected).toBe(false);
  acts.push(room.act({ note: 2 }));
  Object.assign(network, { deaf: false, down: false });
  await Promise.all(acts);
  expect(frames).toEqual(['1', '1,2']);
});
