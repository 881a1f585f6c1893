import { START_X, type Course } from '../mario-run/course.js';
import { advance, type Run } from '../mario-run/run.js';
import { TICKS_PER_SECOND, TILE } from '../mario-run/units.js';
import { newWorld, type World } from '../mario-run/world.js';
import { newMario } from '../mario/rules.js';

/** Keys that are not named again are let go, so whoever is cut off comes to a stand. */
export const HOLD_TICKS = 45;

/** A world of one's own, played as far as the last input. All runners count ticks from the start. */
export interface Runner extends World {
  /** The keys that are down from `tick` on. */
  held: number;
  /** The milliseconds from the start to the finish line, once he has crossed it. */
  time?: number;
  left?: true;
}

export const newRunner = (course: Course): Runner => ({
  ...newWorld(course, newMario('infinity')),
  dash: 0,
  held: 0,
});

export const isRunning = ({ time, left }: Runner): boolean => time === undefined && !left;

/** The run that he makes if no further input comes. */
export function runOf(runner: Runner, { seed }: Course): Run & Runner {
  const { tick, held } = runner;
  const queue: Run['queue'] = [
    [tick, held],
    [tick + HOLD_TICKS, 0],
  ];
  return { ...runner, seed, epoch: 0, pausesAt: Infinity, queue };
}

/** Plays on to `tick`, and holds `keys` from there. It stops at the finish line if that comes first. */
export function steer(runner: Runner, tick: number, keys: number, course: Course): Runner {
  let run: Run = runOf(runner, course);
  while (run.tick < tick) {
    run = advance(run, run.tick + 1, course).run;
    if (run.distance < course.length) continue;
    return { ...worldOf(run), held: 0, time: timeOf(run, course) };
  }
  return { ...worldOf(run), held: keys };
}

function worldOf(run: Run): World {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- These are named to leave them out.
  const { seed, epoch, pausesAt, queue, ...world } = run;
  return world;
}

/** A photo finish: he crossed the line at some moment within his last tick. */
function timeOf({ tick, x, vx }: World, { length }: Course): number {
  const beyond = x - START_X - length * TILE;
  return Math.round(((tick - beyond / vx) * 1000) / TICKS_PER_SECOND);
}
