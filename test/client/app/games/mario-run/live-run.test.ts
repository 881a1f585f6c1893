import { describe, expect, test } from 'vitest';
import { Film, lastUpTo } from '../../../../../client/app/games/mario-run/film.js';
import { LiveRun } from '../../../../../client/app/games/mario-run/live-run.js';
import { Replay } from '../../../../../client/app/games/mario-run/replay.js';
import { Tape } from '../../../../../client/app/games/mario-run/tape.js';
import { Dice } from '../../../../../shared/games/mario-run/dice.js';
import { KEY } from '../../../../../shared/games/mario-run/keys.js';
import { advance, isPaused } from '../../../../../shared/games/mario-run/run.js';
import { Table } from '../../../../shared/games/mario-run/table.js';

const FRAME_MS = 17;
const { right, jump, shoot } = KEY;

const place = ({ tick, x, y, mario, gone }) => ({ tick, x, y, mario, gone });

/** A player's and a spectator's page, each some way from the game, on one simulated clock. */
function network({ oneWayMs = 75, jitterMs = 0 } = {}) {
  const table = new Table({ mode: 'infinity', seed: 3 });
  const dice = new Dice(1);
  const [up, down] = [[], []];
  const post = (line, deliver) =>
    line.push({ at: table.now + oneWayMs + dice.roll(0, jitterMs), deliver });
  const flush = (line) => {
    while (net.flowing && line[0]?.at <= table.now) line.shift().deliver();
  };
  let published = 1;
  const publish = () => {
    for (const state of table.log.slice(published)) {
      post(down, () => {
        room.state = JSON.parse(JSON.stringify(state));
        for (const { live } of pages) live.update();
      });
    }
    published = table.log.length;
  };
  const room = {
    state: table.state,
    connected: true,
    now: () => table.now,
    act: (action) =>
      new Promise((answer) => {
        net.sent.push(action);
        post(up, () => {
          table.act(action);
          publish();
          post(down, answer);
        });
      }),
  };
  const pages = [0, 1].map(() => {
    const live = new LiveRun(room, expect.unreachable);
    return { live, film: new Film(live), frames: [] };
  });
  const net = {
    table,
    room,
    flowing: true,
    sent: [],
    player: pages[0],
    spectator: pages[1],
    async frames(count) {
      for (let n = 0; n < count; n++) {
        table.wait(FRAME_MS);
        publish();
        flush(up);
        flush(down);
        await new Promise(setImmediate);
        for (const { film, frames } of pages) frames.push(film.next(FRAME_MS));
      }
    },
    async playBusily(changes) {
      for (let n = 0; n < changes; n++) {
        net.player.live.hold(right | (n % 2 ? jump : 0) | (dice.chance(30) ? shoot : 0));
        await net.frames(dice.roll(0, 25));
      }
      net.player.live.pause();
      await net.frames(120);
    },
  };
  return net;
}

test('a key shows in the next frame', async () => {
  const { player, frames, table } = network();
  await frames(5);
  player.live.hold(right | jump);
  await frames(1);
  const { x, y } = player.frames.at(-1).run;
  expect([x > table.state.x, y > table.state.y]).toEqual([true, true]);
});

describe.each([
  { oneWayMs: 0, jitterMs: 0 },
  { oneWayMs: 75, jitterMs: 0 },
  { oneWayMs: 75, jitterMs: 150 },
  { oneWayMs: 250, jitterMs: 20 },
])('$oneWayMs ms each way, and up to $jitterMs ms more', (delays) => {
  test('every frame of the player and the spectator is what the server decides', async () => {
    const { table, player, spectator, playBusily } = network(delays);
    await playBusily(100);
    await playBusily(20);
    expect(table.events.map(({ type }) => type)).toContain('life-started');

    for (const { frames } of [player, spectator]) {
      const shown = frames.map(({ run }) => place(run));
      expect(shown).toEqual(
        shown.map(({ tick }) => place(advance(lastUpTo(table.log, tick), tick).run)),
      );
      expect(shown.at(-1)).toEqual(place(table.state));
      const happened = frames.flatMap(({ happenings }) => happenings.map(({ event }) => event));
      expect(happened.filter(({ type }) => type !== 'cue')).toEqual(table.events);
      const steps = frames.slice(1).map(({ tick }, n) => tick - frames[n].tick);
      expect(Math.min(...steps)).toBe(0);
      expect(Math.max(...steps)).toBeLessThan(2.1);
    }
  });
});

test('held keys are repeated each second, and a page that nobody touches pauses', async () => {
  const { player, frames, sent, table } = network();
  player.live.hold(shoot);
  await frames(300);
  expect([sent.length, isPaused(table.state)]).toEqual([6, false]);
  player.live.hold(0);
  await frames(1300);
  expect([sent.at(-1).pause, isPaused(table.state)]).toEqual([true, true]);
});

test('nothing is sent while disconnected, and a key carries on afterwards', async () => {
  const { player, frames, sent, room, table, playBusily } = network();
  player.live.hold(right);
  await frames(10);
  room.connected = false;
  await playBusily(20);
  room.connected = true;
  await frames(100);
  expect([sent.length, isPaused(table.state)]).toEqual([1, true]);
  player.live.hold(KEY.left);
  await frames(10);
  expect(isPaused(table.state)).toBe(false);
});

test('a key that was let go during a short drop is let go afterwards', async () => {
  const { player, frames, room, table } = network();
  player.live.hold(right);
  await frames(10);
  room.connected = false;
  player.live.hold(0);
  await frames(20);
  room.connected = true;
  await frames(40);
  expect([table.state.keys, isPaused(table.state)]).toEqual([0, false]);
});

test('inputs do not pile up on a silent line, nor restart the run when they arrive', async () => {
  const net = network();
  net.player.live.hold(right);
  await net.frames(20);
  net.flowing = false;
  await net.playBusily(30);
  const { tick } = net.table.state;
  net.flowing = true;
  await net.frames(100);
  expect(net.sent.length).toBeLessThan(15);
  expect(net.table.state.tick).toBe(tick);
  expect(place(net.player.frames.at(-1).run)).toEqual(place(net.table.state));
});

test('a replay plays to the end, and seeks both ways', async () => {
  const { table, player, playBusily } = network();
  await playBusily(30);
  table.act({ type: 'quit' });
  const history = async (after, { limit }) =>
    table.log.slice(after + 1, after + 1 + limit).map((state) => ({ state }));
  const room = { state: table.state, seq: table.log.length - 1, history };
  const replay = new Replay(new Tape(room, { onPage() {}, onError: expect.unreachable }));
  const film = new Film(replay);
  async function nextRun(ms) {
    for (; replay.loading; await new Promise(setImmediate)) film.next(0);
    return film.next(ms).run;
  }
  replay.toggle();
  expect(await nextRun(1e6)).toEqual(table.state);
  expect(replay.playing).toBe(false);
  for (const { run } of [player.frames[200], player.frames[50]]) {
    replay.seek(run.tick);
    expect(place(await nextRun(FRAME_MS))).toEqual(place(run));
  }
});
