import type { Mode } from '../mario/modes.js';
import { newMario } from '../mario/rules.js';
import { isDead } from '../mario/state.js';
import { Course } from './course.js';
import { packKeys, type Keys } from './keys.js';
import { step } from './physics.js';
import { clamp, msToTicks, ticksToMs, TICKS_PER_SECOND } from './units.js';
import { newWorld, type Happening, type Scene, type World } from './world.js';

/** The stored world starts this long after a player who names ticks, and so stays behind them. */
export const HEAD_START_MS = 250;
export const IDLE_TICKS = 3 * TICKS_PER_SECOND;
/** How far beyond the stored world an input may name its tick. */
export const WINDOW_TICKS = TICKS_PER_SECOND;
export const MAX_QUEUED = 16;
const WAKE_TICKS = 12;
/** While a player vouches more often than this, their inputs move the world and no wake is stored. */
const VOUCH_AWAITED_MS = 500;

export interface Input extends Keys {
  /** The keys are down from this tick on. Without it they are down at once. */
  tick?: number;
  /** Stops the run after this tick, until the next input. */
  pause?: boolean;
}

/** A world on the room's clock. */
export interface Run extends World {
  seed: number;
  /** The server time at which tick 0 is due. A pause moves it. */
  epoch: number;
  /** The world goes no further than this tick unless an input comes. */
  pausesAt: number;
  /** Inputs that the world has not reached, in order. */
  queue: [tick: number, keys: number][];
  /** When the last input came, if it vouched for every tick up to `pausesAt`. */
  vouchedAt?: number;
  quit?: true;
}

export function newRun(mode: Mode, seed: number, now: number): Run {
  const world = newWorld(new Course(seed), newMario(mode));
  return { ...world, seed, epoch: now, pausesAt: 0, queue: [] };
}

export const isOver = (run: Run): boolean => run.quit === true || isDead(run.mario);
export const isPaused = (run: Run): boolean => run.tick >= run.pausesAt;

/** No input to come can change the run up to this tick. */
export const certainUntil = (run: Run): number =>
  run.vouchedAt === undefined || isOver(run) ? run.tick : run.pausesAt;

/** The tick, with its fraction, that is due at a server time. */
export const tickAt = (run: Run, now: number): number => msToTicks(now - run.epoch);

export function nextWake(run: Run): number | null {
  if (isOver(run) || isPaused(run)) return null;
  const due = run.epoch + ticksToMs(Math.min(run.tick + WAKE_TICKS, run.pausesAt));
  return run.vouchedAt === undefined ? due : Math.max(due, run.vouchedAt + VOUCH_AWAITED_MS);
}

/** Plays on to `tick`, or to the pause or the end if that comes first. */
export function advance(
  from: Run,
  tick: number,
  course = new Course(from.seed),
): { run: Run; happenings: Happening[] } {
  const run = { ...from };
  const scene: Scene = { world: run, course, happenings: [] };
  while (run.tick + 1 <= tick && !isPaused(run) && !isOver(run)) {
    const [next] = run.queue;
    const due = next !== undefined && next[0] <= run.tick;
    step(scene, due ? next[1] : run.keys);
    if (due) run.queue = run.queue.slice(1);
  }
  return { run, happenings: scene.happenings };
}

/** Queues an input for its tick, or the nearest one in the window. Each lasts a tick at least. */
export function receive(run: Run, input: Input, now: number): Run {
  const named = input.tick;
  // It was held up on its way, and must not set him running while nobody is at the keys.
  if (isPaused(run) && named !== undefined && named < run.tick) return run;

  const lastTick = run.tick + WINDOW_TICKS;
  const kept = run.queue.slice(0, MAX_QUEUED - 1).filter(([tick]) => tick < lastTick);
  const firstTick = (kept.at(-1)?.[0] ?? run.tick - 1) + 1;
  const tick = clamp(named ?? firstTick, firstTick, lastTick);

  const resumesAt = now + (named === undefined ? 0 : HEAD_START_MS);
  const resumes = tick >= run.pausesAt;
  const next: Run = {
    ...run,
    epoch: resumes ? Math.max(run.epoch, resumesAt - ticksToMs(run.pausesAt)) : run.epoch,
    pausesAt: tick + (input.pause ? 1 : IDLE_TICKS),
    queue: [...kept, [tick, packKeys(input)]],
  };
  delete next.vouchedAt;
  return next;
}

/** Ends the run where the player saw it, which is at their last input if that is still queued. */
export function quit(from: Run): { run: Run; happenings: Happening[] } {
  const lastSeen = Math.max(certainUntil(from), (from.queue.at(-1)?.[0] ?? 0) + 1);
  const { run, happenings } = advance(from, lastSeen);
  return { run: isOver(run) ? run : { ...run, quit: true }, happenings };
}
