import { describe, expect, test } from 'vitest';
import { placesOf, winnersOf } from '../../../../shared/games/mario-race/places.js';
import { LAST_CALL_MS, LATE_MS, SILENCE_MS } from '../../../../shared/games/mario-race/race.js';
import { courseOf, tickAt } from '../../../../shared/games/mario-race/race.js';
import { HOLD_TICKS } from '../../../../shared/games/mario-race/runner.js';
import { KEY } from '../../../../shared/games/mario-run/keys.js';
import { advance, newRun } from '../../../../shared/games/mario-run/run.js';
import { ticksToMs } from '../../../../shared/games/mario-run/units.js';
import { marioRace } from '../../../../shared/index.js';
import { checkGame, startGame } from '../../../../shared/testing/index.js';
import { input, planRace } from '../../../support/racer.js';

const start = (players = 2, options = {}) =>
  startGame(marioRace, { players, options: { seed: 7, length: 128, ...options } });

const waitFor = (play, tick, delayMs = 0) =>
  play.advance(Math.max(0, play.state.startsAt + ticksToMs(tick) + delayMs - play.now));

/** Each input arrives `delayMs` after its tick. */
function send(play, seat, inputs, delayMs = 0) {
  for (const action of inputs) {
    waitFor(play, action.tick, delayMs);
    play.act(seat, action);
  }
}

function timeOfCleanRun(delayMs) {
  const play = start();
  send(play, 0, planRace(play.state), delayMs);
  return play.state.runners[0].time;
}

describe('a race', () => {
  test.each([1, 2, 3])('on course %i can be run to its finish unharmed', (seed) => {
    const play = start(2, { seed, length: 320 });
    send(play, 1, planRace(play.state));
    expect(play.state.runners[1]).toMatchObject({ distance: 320, grace: 0 });
    expect(play.state.runners[1].time).toBeLessThan(45_000);
  });

  test('has nothing that hurts on its home straight, nor beyond it', () => {
    for (let seed = 0; seed < 20; seed++) {
      const course = courseOf({ seed, length: 128 });
      for (const { columns, things } of [course.section(3), course.section(4)]) {
        expect(columns.map((tiles) => tiles.lastIndexOf('ground'))).toEqual(Array(32).fill(1));
        expect(things.filter(({ kind }) => kind === 'enemy')).toEqual([]);
      }
    }
  });

  test('is on a course of the room’s chance, unless it names one', () => {
    const seedOf = (seed) => startGame(marioRace, { seed }).state.seed;
    expect(seedOf('a')).not.toBe(seedOf('b'));
    expect(start().state.seed).toBe(7);
  });

  test('ends with its last runner, and places them by time', () => {
    const play = start(3, { length: 64 });
    const plan = planRace(play.state);
    const afterAStumble = [{ ...plan[0], tick: 3 }, ...plan.slice(1)];
    for (const [n, action] of plan.entries()) {
      send(play, 0, [afterAStumble[n]]);
      for (const seat of [1, 2]) send(play, seat, [action]);
    }
    expect(play.result).toEqual({ winners: [1, 2], places: [3, 1, 1] });
  });

  test('refuses a false start, the future, the past and a runner who is home', () => {
    const play = start();
    expect(() => play.act(0, input(1, KEY.right))).toThrow('The race has not started.');
    play.act(0, input(0, KEY.right));
    send(play, 0, [input(20, KEY.right)]);
    expect(() => play.act(0, input(51, 0))).toThrow('ahead of the clock');
    expect(() => play.act(0, input(19, 0))).toThrow('being played somewhere else');
    send(play, 1, planRace(play.state));
    expect(() => play.act(1, input(play.state.runners[1].tick, 0))).toThrow('Your race is over.');
  });
});

describe('a runner', () => {
  test('dashes after coins, which he does not in Mario Run', () => {
    const play = start();
    send(play, 0, [input(0, KEY.right), input(30, KEY.right), input(70, KEY.right)]);
    const alone = { ...newRun('infinity', 7, 0), pausesAt: 70, queue: [[0, KEY.right]] };
    const { run } = advance(alone, 70);
    expect(run.mario.points).toBe(play.state.runners[0].mario.points);
    expect([run.vx, play.state.runners[0].vx]).toEqual([150, 190]);
    expect(run).not.toHaveProperty('dash');
  });

  test('who dies goes back to a flag, however often', () => {
    const play = start(2, { seed: 42, length: 320 });
    let setbacks = 0;
    for (let tick = 0; tick < 3000; tick += 30) {
      const { x } = play.state.runners[0];
      send(play, 0, [input(tick, KEY.right)]);
      if (play.state.runners[0].x < x) setbacks++;
    }
    expect(setbacks).toBeGreaterThan(3);
    expect(play.finished).toBe(false);
  });

  test('loses nothing to a slow connection, and gains nothing by playing slowly', () => {
    const time = timeOfCleanRun(0);
    expect(timeOfCleanRun(1000)).toBe(time);
    expect(timeOfCleanRun(10_000)).toBeGreaterThanOrEqual(time + 10_000 - LATE_MS);
  });

  test('gains nothing either if the race’s end takes him over the line', () => {
    const play = start();
    send(play, 0, planRace(play.state).slice(0, -1), 20_000);
    play.advance(play.wakeAt - play.now);
    expect(play.state.runners[0].time).toBe(play.now - play.state.startsAt - LATE_MS);
  });

  test('who is cut off comes to a stand, and can go on from there', () => {
    const [cutOff, stopped] = [start(), start()];
    send(cutOff, 0, [input(0, KEY.right), input(600, KEY.right)]);
    send(stopped, 0, [input(0, KEY.right), input(HOLD_TICKS, 0), input(600, KEY.right)]);
    expect(cutOff.state).toEqual(stopped.state);
    expect(cutOff.state.runners[0]).toMatchObject({ tick: 600, vx: 0, distance: 6 });
  });

  test('who leaves comes last, unless he was home', () => {
    const play = start(3);
    send(play, 1, planRace(play.state).slice(0, 20));
    send(play, 0, planRace(play.state));
    for (const seat of [0, 1]) play.leave(seat);
    expect(play.finished).toBe(false);
    play.advance(SILENCE_MS);
    expect(play.result).toEqual({ winners: [0], places: [1, 3, 2] });
  });
});

describe('the end', () => {
  test('waits only a moment for runners who are silent', () => {
    const play = start(8);
    send(play, 3, planRace(play.state));
    play.advance(SILENCE_MS - 200);
    expect(play.finished).toBe(false);
    play.advance(200);
    expect(play.result).toEqual({ winners: [3], places: [2, 2, 2, 1, 2, 2, 2, 2] });
  });

  test('waits for the last call for a runner who keeps trying', () => {
    const play = start();
    send(play, 0, planRace(play.state));
    const wonAt = play.now;
    for (; !play.finished; play.advance(1000)) {
      play.act(1, input(Math.floor(tickAt(play.state, play.now)), KEY.left));
    }
    expect(play.now - wonAt).toBe(LAST_CALL_MS);
  });

  test('comes with no winner if nobody moves', () => {
    const play = start();
    play.advance(play.state.endsAt - play.now);
    expect(play.result).toEqual({ winners: [], places: [1, 1] });
  });

  test('ranks by time, then by distance, and those who left last', () => {
    const runners = [
      { distance: 90, left: true },
      { distance: 40 },
      { distance: 128, time: 20_001 },
      { distance: 128, time: 20_000 },
      { distance: 41 },
    ];
    expect(placesOf(runners)).toEqual([5, 4, 2, 1, 3]);
    expect(winnersOf(runners.slice(0, 2))).toEqual([1]);
  });
});

test('the rules pass the checker', { tags: 'slow' }, () => {
  const action = ({ view, seat, random }) => {
    const keys =
      random.pick([0, KEY.left, KEY.right, KEY.right, KEY.right]) | (random.int(0, 3) * KEY.jump);
    return input(view.runners[seat].tick + random.pick([0, 5, 20, 60]), keys);
  };
  const invariant = ({ finished, wakeAt, state }) => {
    if (!finished) expect(wakeAt).toBeLessThanOrEqual(state.endsAt);
  };
  const report = checkGame(marioRace, { options: { length: 96 }, action, invariant, games: 21 });
  expect(report.accepted).toBeGreaterThan(200);
  expect(report.finished).toBe(21);
});
