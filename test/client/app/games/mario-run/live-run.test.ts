import { describe, expect, test } from 'vitest';
import { Film, lastUpTo } from '../../../../../client/app/games/mario-run/film.js';
import { LiveRun } from '../../../../../client/app/games/mario-run/live-run.js';
import { Replay } from '../../../../../client/app/games/mario-run/replay.js';
import { Tape } from '../../../../../client/app/games/mario-run/tape.js';
import { Dice } from '../../../../../shared/games/mario-run/dice.js';
import { KEY } from '../../../../../shared/games/mario-run/keys.js';
import { FORGIVEN_TICKS } from '../../../../../shared/games/mario-run/movement.js';
import { advance, isPaused } from '../../../../../shared/games/mario-run/run.js';
import { Table } from '../../../../shared/games/mario-run/table.js';

const FRAME_MS = 17;
const { right, jump, shoot } = KEY;

const place = ({ tick, x, y, mario, gone }) => ({ tick, x, y, mario, gone });

/** A player's and a spectator's page, each some way from the game, on one simulated clock. */
function network({ oneWayMs = 75, jitterMs = 0, seed = 3 } = {}) {
  const table = new Table({ mode: 'infinity', seed });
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
    status: 'playing',
    act: (action) =>
      new Promise((answer, refuse) => {
        post(up, () => {
          try {
            table.act(action);
            publish();
            post(down, answer);
          } catch (error) {
            post(down, () => refuse(error));
          }
        });
      }),
  };
  const pages = [0, 1].map(() => {
    const errors = [];
    const live = new LiveRun(room, ({ message }) => errors.push(message));
    return { live, film: new Film(live), frames: [], errors };
  });
  const net = {
    table,
    room,
    flowing: true,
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
    async framesUntil(condition) {
      for (let n = 0; !condition(); n++) {
        if (n > 2000) throw new Error('It did not happen.');
        await net.frames(1);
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

    for (const { frames, errors } of [player, spectator]) {
      expect(errors).toEqual([]);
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

  test('a spectator’s picture does not stop once it moves, and is under 1.2 s behind', async () => {
    const { player, spectator, frames } = network(delays);
    player.live.hold(shoot);
    await frames(600);
    const ticks = spectator.frames.map(({ tick }) => tick).filter((tick) => tick > 0);
    expect(new Set(ticks).size).toBe(ticks.length);
    expect(player.frames.at(-1).tick - ticks.at(-1)).toBeLessThan(72);
  });
});

const shownBy = ({ frames }) => frames.at(-1).run;

test('held keys store four entries a second, and a page that nobody touches pauses', async () => {
  const { player, spectator, frames, table } = network({ oneWayMs: 0 });
  player.live.hold(shoot);
  await frames(300);
  expect(table.log).toHaveLength(1 + 20);
  player.live.hold(0);
  await frames(1300);
  expect([player.live.phase, spectator.live.phase]).toEqual(['paused', 'paused']);
  expect(isPaused(table.state)).toBe(true);
});

test('a spectator follows a program that sends plain inputs', async () => {
  const { spectator, frames, table } = network();
  table.input(right);
  await frames(260);
  const ticks = spectator.frames.map(({ tick }) => tick).filter((tick) => tick > 0 && tick < 180);
  expect(new Set(ticks).size).toBe(ticks.length);
  expect(place(shownBy(spectator))).toEqual(place(table.state));
});

describe.each([
  ['a drop', (net, works) => (net.flowing = net.room.connected = works), 1],
  ['a silent line', (net, works) => (net.flowing = works), 72],
])('%s', (_, setLine, ticksToNotice) => {
  async function cutAt32Metres() {
    const net = network({ seed: 42 });
    net.player.live.hold(right);
    await net.frames(1);
    await net.framesUntil(() => shownBy(net.player).distance >= 32);
    const { tick } = shownBy(net.player);
    setLine(net, false);
    await net.frames(600);
    expect(net.player.live.phase).toBe('cut off');
    expect(shownBy(net.player).tick - tick).toBeLessThanOrEqual(ticksToNotice);
    return net;
  }

  test('leaves him just where the player saw him stop', async () => {
    const net = await cutAt32Metres();
    const seen = place(shownBy(net.player));
    for (const keys of [0, jump, 0]) {
      net.player.live.hold(keys);
      await net.frames(1);
    }
    setLine(net, true);
    await net.frames(300);
    expect([net.table.state, shownBy(net.player), shownBy(net.spectator)].map(place)).toEqual([
      seen,
      seen,
      seen,
    ]);
    expect(net.player.live.phase).toBe('paused');
    expect(net.table.events.map(({ type }) => type)).not.toContain('life-started');
  });

  test('ends in a countdown, if a key is still held', async () => {
    const net = await cutAt32Metres();
    const { x } = shownBy(net.player);
    setLine(net, true);
    await net.frames(60);
    expect([net.player.live.phase, shownBy(net.player).x]).toEqual([1, x]);
    await net.frames(60);
    expect(net.table.state.x).toBeGreaterThan(x);
  });
});

describe('a jump that a pause broke off', () => {
  const landed = ({ footing }) => footing === FORGIVEN_TICKS;

  async function jumpWith(interruption) {
    const net = network({ seed: 42 });
    const { player, frames, framesUntil } = net;
    player.live.hold(right);
    await frames(30);
    player.live.hold(right | jump);
    await frames(8);
    await interruption(net);
    await framesUntil(() => landed(shownBy(player)));
    return shownBy(player).x;
  }

  const resumedBy = (resume) => async (net) => {
    net.player.live.pause();
    net.player.live.hold(0);
    await net.frames(100);
    resume(net.player.live);
  };
  const tap = (key) => (live) => [key, 0].forEach((keys) => live.hold(keys));

  test.each([
    ['the pause key', (live) => live.toggle()],
    ['a tap', tap(KEY.left)],
    ['a held key', (live) => live.hold(right)],
  ])('goes on as it would have, after %s', async (_, resume) => {
    expect(await jumpWith(resumedBy(resume))).toBe(await jumpWith(() => undefined));
  });

  test('is the player’s to steer', async () => {
    const steered = await jumpWith(resumedBy((live) => live.hold(KEY.left)));
    expect(steered).toBeLessThan((await jumpWith(() => undefined)) - 3000);
  });

  test('ends with no key down', async () => {
    let net;
    await jumpWith((it) => resumedBy((live) => live.toggle())((net = it)));
    await net.frames(30);
    expect(shownBy(net.player)).toMatchObject({ keys: 0, vx: 0 });
  });
});

test('of two pages that play at once, one is told so and follows the other', async () => {
  const { player, spectator: other, frames, table } = network();
  player.live.hold(right);
  await frames(3);
  other.live.hold(KEY.left);
  await frames(100);
  player.live.pause();
  await frames(120);
  expect([player.errors, other.errors]).toEqual([[], [expect.stringContaining('somewhere else')]]);
  expect([shownBy(player), shownBy(other)].map(place)).toEqual(
    [table.state, table.state].map(place),
  );
});

test('a replay plays to the end, and seeks both ways', async () => {
  const { table, player, playBusily } = network();
  await playBusily(30);
  table.act({ type: 'quit' });
  const history = async (after, { limit }) =>
    table.log.slice(after + 1, after + 1 + limit).map((state) => ({ state }));
  const room = { state: table.state, seq: table.log.length - 1, history };
  const replay = new Replay(new Tape(room, { onError: expect.unreachable }));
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
