import { describe, expect, test } from 'vitest';
import { Coverage } from '../../../../../client/app/games/mario-race/coverage.js';
import { LiveRace } from '../../../../../client/app/games/mario-race/live-race.js';
import { readReplay } from '../../../../../client/app/games/mario-race/replay.js';
import { heroAt } from '../../../../../client/app/games/mario-run/draw/hero.js';
import { Film } from '../../../../../client/app/games/mario-run/film.js';
import { Dice } from '../../../../../shared/games/mario-run/dice.js';
import { KEY } from '../../../../../shared/games/mario-run/keys.js';
import { TILE } from '../../../../../shared/games/mario-run/units.js';
import { marioRace } from '../../../../../shared/index.js';
import { startGame } from '../../../../../shared/testing/index.js';
import { input } from '../../../../support/racer.js';

const FRAME_MS = 17;
const TOP_STEP = { x: 190, y: 360 };
const { right, jump } = KEY;

/** A race whose pages are each 75 ms and some jitter from the rules, on one simulated clock. */
function race({ length = 64, jitterMs = 20 } = {}) {
  const play = startGame(marioRace, { players: 2, options: { length, seed: 42 } });
  const dice = new Dice(1);
  const log = [{ state: play.state }];
  const pages = [];
  const post = (line, deliver) =>
    line.push({ at: play.now + 75 + dice.roll(0, jitterMs), deliver });

  function publish() {
    const { state, finished } = play;
    const change = { state, seq: log.length, status: finished ? 'finished' : 'playing' };
    log.push(change);
    for (const { down, room, live } of pages) {
      post(down, () => live.update(Object.assign(room, change)));
    }
  }

  function open(seat) {
    const page = { up: [], down: [], errors: [], frames: [], cutOff: false, hidden: false };
    const act = (action) =>
      new Promise((answer, refuse) => {
        post(page.up, () => {
          try {
            play.act(seat, action);
            publish();
            post(page.down, answer.bind(null, log.length - 1));
          } catch (error) {
            post(page.down, () => refuse(error));
          }
        });
      });
    const history = async (after, { limit }) => log.slice(after + 1, after + 1 + limit);
    const now = () => play.now;
    page.room = { status: 'playing', seq: 0, ...log.at(-1), seat, now, act, history };
    page.live = new LiveRace(page.room, ({ message }) => page.errors.push(message));
    page.coverage = new Coverage(page.live, seat);
    page.film = new Film(page.coverage);
    page.hold = (keys) => page.live.own.hold(keys);
    pages.push(page);
    return page;
  }

  async function frames(count, each = () => undefined) {
    for (let n = 0; n < count; n++) {
      each(n);
      play.advance(FRAME_MS);
      if (play.finished && log.at(-1).status !== 'finished') publish();
      for (const { up, down, cutOff } of pages) {
        for (const line of [up, down]) {
          while (!cutOff && line[0]?.at <= play.now) line.shift().deliver();
        }
      }
      await new Promise(setImmediate);
      for (const page of pages.filter(({ hidden }) => !hidden)) {
        page.frames.push({ ...page.film.next(FRAME_MS), runners: page.coverage.runners });
      }
    }
  }

  const countDown = () => frames(Math.ceil((play.state.startsAt - play.now) / FRAME_MS));
  return { play, open, frames, countDown, ann: open(0), bo: open(1), viewer: open(null) };
}

const hopping = (page, every) => (n) => page.hold(right | (n % every < 16 ? jump : 0));
const shown = ({ frames }, seat) => frames.at(-1).runners[seat].run;

/** The longest way that a page moved a runner from one frame to the next, in his fastest ticks. */
function longestStep({ frames }, seat) {
  const poses = frames.map(({ runners }) => runners[seat]);
  const steps = poses.slice(1).flatMap((pose, n) => {
    if (pose.run.down > 0 || poses[n].run.down > 0) return [];
    const [from, to] = [heroAt(poses[n]), heroAt(pose)];
    return ['x', 'y'].map((axis) => Math.abs(to[axis] - from[axis]) / TOP_STEP[axis]);
  });
  return Math.max(...steps);
}

describe('one’s own runner', () => {
  test('waits for the start, and then shows each key in the next frame', async () => {
    const { ann, frames, countDown } = race();
    const { x, y } = ann.room.state.runners[0];
    ann.hold(right);
    await countDown();
    expect(ann.frames.at(-2).run.x).toBe(x);
    await frames(5);
    expect(shown(ann, 0).x).toBeGreaterThan(x);

    // This tap is over before the frame.
    ann.hold(right | jump);
    ann.hold(right);
    await frames(1);
    expect(shown(ann, 0).y).toBeGreaterThan(y);
  });

  test('is never corrected, through deaths, a cut and a hidden tab', async () => {
    const { ann, frames, countDown } = race({ length: 320, jitterMs: 200 });
    await countDown();
    const dice = new Dice(3);
    await frames(1500, (n) => {
      ann.cutOff = n > 300 && n < 500;
      ann.hidden = n > 700 && n < 900;
      if (n % 9 === 0) ann.hold(right | (dice.chance(30) ? jump : 0));
    });
    ann.hold(0);
    await frames(60);

    const replay = await readReplay(ann.room);
    const seen = ann.frames.filter(({ tick }) => tick > 0 && tick <= replay.lastTick);
    expect(seen.some(({ run }) => run.down > 0)).toBe(true);
    const place = ({ tick, x, y, mario }) => ({ tick, x, y, mario });
    const stored = seen.map(({ tick }) => {
      replay.seek(tick);
      return place(replay.look()[0].run);
    });
    expect(seen.map(({ run }) => place(run))).toEqual(stored);
    expect(ann.errors).toEqual([]);
  });

  test('is followed by a second tab, which can take him over', async () => {
    const { ann, open, frames, countDown, play } = race();
    await countDown();
    await frames(100, hopping(ann, 40));
    const tab = open(0);
    await frames(100, hopping(ann, 40));
    ann.hold(0);
    await frames(60);
    expect(shown(tab, 0).x).toBe(shown(ann, 0).x);
    tab.hold(right);
    await frames(300);
    expect(play.state.runners[0].time).toBeDefined();
    expect([...ann.errors, ...tab.errors]).toEqual([]);
  });

  test('goes back to the server’s after a refusal, and says why once', async () => {
    const { ann, frames, countDown, play } = race();
    await countDown();
    play.act(0, input(25, 0));
    await frames(4, (n) => ann.hold(n % 2 ? 0 : right));
    await frames(30);
    expect(ann.errors).toEqual([expect.stringContaining('played somewhere else')]);
    expect(shown(ann, 0).x).toBe(play.state.runners[0].x);
  });
});

describe('the others', () => {
  test('move smoothly, and are level at the line if their times are', async () => {
    const { ann, bo, viewer, frames, countDown, play } = race({ length: 64 });
    for (const page of [ann, bo]) page.hold(right);
    await countDown();
    await frames(500, (n) => [ann, bo].forEach((page) => hopping(page, 50)(n)));
    expect(play.result).toEqual({ winners: [0, 1], places: [1, 1] });
    expect(longestStep(viewer, 1)).toBeLessThan(1.15);
    expect(longestStep(ann, 1)).toBeLessThan(2);
    const { runners } = ann.frames.find(({ run }) => run.distance >= 63);
    expect(Math.abs(runners[0].run.x - runners[1].run.x)).toBeLessThan(TILE / 2);
  });

  test('keep their place if they finish just ahead', async () => {
    const { ann, bo, frames, countDown, play } = race();
    bo.hold(right);
    await countDown();
    await frames(3);
    ann.hold(right);
    await frames(500);
    const { runners } = ann.frames.find(({ runners }) => runners[0].time !== undefined);
    expect(runners.map(({ time }) => time)).toEqual(play.state.runners.map(({ time }) => time));
  });

  test('are seen to die only where they do', async () => {
    const { ann, bo, frames, countDown } = race({ length: 320 });
    await countDown();
    await frames(1500, hopping(bo, 47));
    bo.hold(0);
    await frames(200);
    const deaths = ({ frames }) =>
      frames.filter(({ runners }, n) => runners[1].run.down > frames[n - 1]?.runners[1].run.down);
    expect(deaths(bo).length).toBeGreaterThan(0);
    expect(deaths(ann).length).toBe(deaths(bo).length);
  });
});

test('the camera follows the leader or a pick, and leaves a runner who is home', async () => {
  const { ann, bo, viewer, frames, countDown } = race();
  const followed = () => [ann, bo, viewer].map(({ coverage }) => coverage.followed.seat);
  await countDown();
  bo.hold(right);
  await frames(100);
  expect(followed()).toEqual([0, 1, 1]);
  viewer.coverage.picked = 0;
  await frames(1);
  expect(followed()).toEqual([0, 1, 0]);
  viewer.coverage.picked = null;
  await frames(500, (n) => ann.hold(n % 20 < 10 ? jump : 0));
  expect(followed()).toEqual([0, 0, 0]);
});
