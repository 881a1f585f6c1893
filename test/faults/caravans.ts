import { createHash, randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { stockClient } from '../support/client.js';
import { CARAVANS, GAMES } from './caravan.js';
import { inStore, RECONNECTING } from './crowd.js';
import { Follower } from './follower.js';
import { byTheRules, dueTo, replay } from './replay.js';

const OPTIONS = { runners: 3, legs: 1e9, legMs: 500, crates: 80 };
const BURST = 4;
const MAX_REST_MS = 250;
const PATIENTLY = { interval: 5, timeout: 60_000 };

const digest = (text) => createHash('sha1').update(text).digest('base64');

/** A stock client that joins again with each new connection, and notes what it is shown. */
async function enter(url, roomId, as, patches) {
  const client = await stockClient(url, RECONNECTING);
  const viewer = {
    ...client,
    patches,
    sightings: [],
    problems: [],
    refusals: [],
    answers: new Map(),
  };
  const see = (sighting) => viewer.sightings.push({ ...sighting, text: digest(sighting.text) });
  const noting = (work) => (message) => {
    try {
      work(message);
    } catch (error) {
      viewer.problems.push(error.message);
    }
  };
  // Not with a promise, which would settle only after the updates that came with the answer.
  const welcome = noting((answer) => {
    // Only a server that is stopping refuses, and its hanging up leads to the next join.
    if (answer.ok) viewer.follower = new Follower(answer, see);
    else viewer.refusals.push(answer.error.code);
  });
  const join = () => client.socket.emit('room:join', { roomId, as, patches }, welcome);
  client.socket.off('room:update').on('connect', join);
  for (const event of ['room:update', 'room:patch', 'room:sync']) {
    client.socket.on(
      event,
      noting((message) => viewer.follower.take(event, message)),
    );
  }
  join();
  await expect.poll(() => viewer.sightings.length, PATIENTLY).toBeGreaterThan(0);
  return viewer;
}

async function fillRoom(url, game) {
  const host = await stockClient(url);
  const { id } = await host.create({ game, options: OPTIONS });
  const players = [];
  for (const patches of [true, false, true]) players.push(await enter(url, id, 'player', patches));
  const viewers = [...players, await enter(url, id, 'spectator', true)];
  return { id, game: GAMES.get(game), players, viewers };
}

/** Sends actions at once, each following the one before, and resends those without an answer. */
async function sendBurst(player, roomId) {
  const { answers, socket } = player;
  let left = Array.from({ length: BURST }, (_, n) => `${player.follower.seat}/${answers.size + n}`);
  while (left.length > 0 && socket.active) {
    const sending = left.map(async (id, n) => {
      const request = { roomId, id, action: { type: 'cheer', tag: id }, follows: left[n - 1] };
      const answer = await player.ask('room:act', request).catch(() => null);
      if (answer?.ok) answers.set(id, answer.seq);
      else if (answer) player.refusals.push(answer.error.code);
    });
    await Promise.all([...sending, sleep(randomInt(MAX_REST_MS))]);
    left = left.filter((id) => !answers.has(id));
  }
}

/**
 * A room of each caravan, with three players and a spectator, of whom all but one take patches.
 * The server needs `CARAVAN_FLAGS`.
 */
export async function startCaravans(url) {
  const rooms = await Promise.all(CARAVANS.map((game) => fillRoom(url, game)));
  let going = true;
  const loops = rooms.flatMap(({ id, players }) =>
    players.map(async (player) => {
      while (going && player.socket.active) await sendBurst(player, id);
    }),
  );
  const everyone = rooms.flatMap(({ players }) => players);
  return {
    get answered() {
      return everyone.reduce((sum, { answers }) => sum + answers.size, 0);
    },
    get refusals() {
      return rooms.flatMap(({ viewers }) => viewers.flatMap(({ refusals }) => refusals));
    },
    /** Resolves once every player has had another answer. */
    async progress() {
      const before = everyone.map(({ answers }) => answers.size);
      const moved = () => everyone.every(({ answers }, n) => answers.size > before[n]);
      await expect.poll(moved, PATIENTLY).toBe(true);
    },
    /** Waits for the last answers, and compares all that anyone was told with the database. */
    async finish(database) {
      going = false;
      await Promise.all(loops);
      for (const room of rooms) await letCatchUp(room);
      for (const { viewers } of rooms) for (const { socket } of viewers) socket.disconnect();
      for (const room of rooms) {
        checkRoom(room, replay(await inStore(database, (store) => store.entries(room.id, 0, 1e9))));
      }
    },
  };
}

/** Every viewer gets to the last action, and a patched room is to the letter what a whole one is. */
async function letCatchUp({ id: roomId, players, viewers }) {
  const last = Math.max(...players.map(({ answers }) => [...answers.values()].at(-1)));
  for (const viewer of viewers) {
    const caughtUp = () => viewer.follower.room.seq >= last || viewer.problems.length > 0;
    await expect.poll(caughtUp, PATIENTLY).toBe(true);
    expect(viewer.problems).toEqual([]);
    if (!viewer.patches) continue;
    const [after, held] = [viewer.follower.room.seq, JSON.stringify(viewer.follower.room)];
    const { room } = await viewer.must('room:history', { roomId, after, limit: 1, patches: true });
    expect(held).toBe(JSON.stringify(room));
  }
}

function checkRoom({ game, players, viewers }, log) {
  const played = log.slice(players.length + 1);
  const unruly = played.filter(
    (entry) => entry.state !== byTheRules(game, log[entry.seq - 1], entry),
  );
  expect(unruly).toEqual([]);
  const patches = played.filter(({ wholeSeq }) => wholeSeq !== null);
  expect(patches.length).toBeGreaterThan(played.length / 2);
  expect(patches.length).toBeLessThan(played.length);

  for (const [seat, { answers }] of players.entries()) {
    const own = played.filter(({ actor }) => actor === seat);
    const sent = Array.from({ length: answers.size }, (_, n) => `${seat}/${n}`);
    expect(own.map(({ actionId, seq }) => [JSON.parse(actionId), seq])).toEqual(
      sent.map((id) => [id, answers.get(id)]),
    );
  }
  for (const [index, { sightings }] of viewers.entries()) {
    const seat = index < players.length ? index : null;
    const isWrong = ({ seq, text, withEvents }, n) =>
      seq < sightings[n - 1]?.seq || text !== digest(dueTo(game, log[seq], seat, withEvents));
    expect(sightings.filter(isWrong)).toEqual([]);
  }
}
