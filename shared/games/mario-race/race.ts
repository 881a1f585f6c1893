import { Course } from '../mario-run/course.js';
import { msToTicks, ticksToMs } from '../mario-run/units.js';
import { isRunning, newRunner, steer, type Runner } from './runner.js';

const COUNTDOWN_MS = 4000;
/** The time limit, which is over four times what a clean run takes. */
const LIMIT_MS = { least: 30_000, perTile: 400 };
/** What the others have left once somebody has finished. */
export const LAST_CALL_MS = 30_000;
/** After a finish, the race waits no longer than this for runners who send nothing. */
export const SILENCE_MS = 5000;
/** A page's clock may be this far ahead. It gains nothing by that, as times are counted in ticks. */
const EARLY_TICKS = 30;
/** A finish that arrives later than this loses the rest, so nobody gains by playing slowly. */
export const LATE_MS = 1500;

export interface Race {
  seed: number;
  /** In tiles. */
  length: number;
  /** When tick 0 is due. */
  startsAt: number;
  /** The race is over by then. The first finish brings it forward. */
  endsAt: number;
  /** By seat. */
  runners: Runner[];
  /** The tick at which it ended. */
  lastTick?: number;
}

export const courseOf = ({ seed, length }: Pick<Race, 'seed' | 'length'>): Course =>
  new Course(seed, length);

export function newRace(seed: number, length: number, runners: number, now: number): Race {
  const startsAt = now + COUNTDOWN_MS;
  const course = courseOf({ seed, length });
  return {
    seed,
    length,
    startsAt,
    endsAt: startsAt + LIMIT_MS.least + length * LIMIT_MS.perTile,
    runners: Array.from({ length: runners }, () => newRunner(course)),
  };
}

export const isOver = ({ lastTick }: Race): boolean => lastTick !== undefined;

/** The tick, with its fraction, that is due at a time. It is negative during the countdown. */
export const tickAt = ({ startsAt }: Race, now: number): number => msToTicks(now - startsAt);

/** Why a runner's input for a tick cannot come next, if it cannot. */
export function objectionTo(tick: number, runner: Runner, race: Race, now: number): string | null {
  if (!isRunning(runner)) return 'Your race is over.';
  if (tick < runner.tick) {
    return `Your run is past tick ${tick}, at ${runner.tick}. Is it being played somewhere else?`;
  }
  const due = Math.floor(tickAt(race, now));
  // The keys that he starts with can be named all through the countdown.
  if (tick <= Math.max(0, due + EARLY_TICKS)) return null;
  return due < 0 ? 'The race has not started.' : `Tick ${tick} is ahead of the clock, at ${due}.`;
}

/** Puts a runner in his seat, and draws what follows if he has just finished or left. */
export function withRunner(from: Race, seat: number, runner: Runner, now: number): Race {
  const race = { ...from, runners: from.runners.with(seat, clocked(runner, from, now)) };
  if (runner.time !== undefined) race.endsAt = Math.min(race.endsAt, now + LAST_CALL_MS);
  return race.runners.some(isRunning) ? race : end(race, now);
}

function clocked(runner: Runner, { startsAt }: Race, now: number): Runner {
  if (runner.time === undefined) return runner;
  return { ...runner, time: Math.max(runner.time, now - startsAt - LATE_MS) };
}

/** When the race ends, unless an input comes first. */
export function closesAt({ runners, startsAt, endsAt }: Race): number {
  if (runners.every(({ time }) => time === undefined)) return endsAt;
  const lastHeard = Math.max(...runners.map(({ time, tick }) => time ?? ticksToMs(tick)));
  return Math.min(endsAt, startsAt + lastHeard + SILENCE_MS);
}

/** Those who are still out run on as their last inputs have it, which may take them over the line. */
export function end(race: Race, now: number): Race {
  const course = courseOf(race);
  const lastTick = Math.max(Math.floor(tickAt(race, now)), ...race.runners.map(({ tick }) => tick));
  const runners = race.runners.map((runner) =>
    isRunning(runner) ? clocked(steer(runner, lastTick, 0, course), race, now) : runner,
  );
  return { ...race, runners, lastTick };
}
