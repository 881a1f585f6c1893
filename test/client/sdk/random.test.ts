import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Random } from '../../../shared/index.js';
import { startApp } from '../../support/app.js';
import { http } from '../../support/client.js';
import { badNetwork } from '../../support/network.js';
import { notebook, sdk } from '../../support/sdk.js';

const STEPS = 150;
const SEEDS = [0, 1, 2, 3, 30].map((n) => `seed ${n}`);
const PAIR = { game: 'notebook', options: { seats: 2 } };

const secretNotebook = {
  ...notebook,
  view: ({ notes }, seat) => ({ notes, secret: seat !== null }),
};

/** Does random things with one client, and notes each promise to a handle that is broken. */
function monkey(client, network, [playing, waiting], random) {
  const pick = (list) => (list.length > 0 ? random.pick(list) : undefined);
  const handles = [];
  const controllers = [];
  const pending = [];
  const faults = [];
  let notes = 0;

  function adopt(room, as) {
    const handle = { room, as, notes: [], left: false };
    let { seq } = room;
    const look = () => {
      if (handle.as === 'spectator' && (room.seat !== null || room.state?.secret))
        faults.push('A spectator sees a secret.');
      if (handle.as === 'player' && room.id === playing && !room.state.secret)
        faults.push('A player is blind.');
    };
    look();
    room.onChange(look);
    room.onUpdate((update) => {
      if (update.seq <= seq) faults.push(`Update ${update.seq} comes after ${seq}.`);
      seq = update.seq;
    });
    handles.push(handle);
  }
  function ask(as, request) {
    const controller = new AbortController();
    controllers.push(controller);
    return request(controller.signal).then(
      (room) => adopt(room, as),
      (error) => error === controller.signal.reason || faults.push(error),
    );
  }
  const withHandle = (step) => () => {
    const live = handles.filter(({ left }) => !left);
    return live.length > 0 && step(pick(live));
  };
  const join = () => {
    const ids = [playing, waiting, ...handles.map(({ room }) => room.id)];
    const id = pick([playing, pick(ids)]);
    const as = pick(['player', 'spectator', ...(id === playing ? ['returning'] : [])]);
    return ask(as, (signal) => client.join(id, { as, signal }));
  };
  const leave = withHandle((handle) => {
    handle.left = true;
    return handle.room.leave();
  });
  const act = withHandle(({ room, notes: own }) => {
    if (room.id !== playing) return;
    return Promise.all([1, 2, 3].map(() => room.act({ note: own[own.push(notes++) - 1] })));
  });
  const sit = withHandle(async (handle) => {
    if (handle.as !== 'player') handle.as = 'sitting';
    await handle.room.sit().then(
      () => (handle.as = 'player'),
      (error) => handle.left || faults.push(error),
    );
  });
  const match = () => ask('player', (signal) => client.match({ ...PAIR, signal }));
  const abort = () => pick(controllers.slice(-3))?.abort();
  const cut = () => {
    if (random.int(0, 2) > 0) return;
    network.cut();
    network.down = false;
  };
  const steps = [join, join, match, leave, leave, leave, sit, abort, act, act, cut];
  const pauses = [() => undefined, () => undefined, setImmediate, setImmediate, client.myRooms];

  return {
    handles,
    faults,
    async run() {
      for (let n = 0; n < STEPS; n++) {
        pending.push(Promise.resolve(pick(steps)()).catch((error) => faults.push(error)));
        await pick(pauses)();
      }
      await Promise.all(pending);
    },
  };
}

test.for(SEEDS)('a client keeps its promises through random use, with %s', async (seed) => {
  const { url } = await startApp({ games: [secretNotebook], rateLimit: false });
  const network = await badNetwork({ url });
  const client = sdk(network.url);
  const [playing, waiting] = [await client.create({ game: 'notebook' }), await client.create(PAIR)];
  await (await client.join(playing.id, { as: 'player' })).leave();
  const stored = async (id) => (await http(`${url}/api/rooms/${id}`)).body.room;

  const { run, handles, faults } = monkey(
    client,
    network,
    [playing.id, waiting.id],
    new Random(seed),
  );
  await run();

  const { notes } = (await stored(playing.id)).state;
  expect(notes).toHaveLength(handles.flatMap((handle) => handle.notes).length);
  for (const handle of handles) {
    expect(notes.filter((note) => handle.notes.includes(note))).toEqual(handle.notes);
  }
  for (const { room, as } of handles.filter(({ left }) => !left)) {
    const behind = async () => (await stored(room.id)).seq - room.seq;
    await expect.poll(async () => [room.connected, await behind()]).toEqual([true, 0]);
    if (as === 'player') expect(room.seats[room.seat]).toBeTruthy();
  }

  await Promise.all(handles.map(({ room }) => room.leave()));
  const seated = async () => (await client.myRooms()).map(({ room }) => room.id);
  await expect.poll(seated).toEqual([playing.id]);
  expect(faults).toEqual([]);
});
