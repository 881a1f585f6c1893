import type { Course } from '../../../../shared/games/mario-run/course.js';
import { advance, type Run } from '../../../../shared/games/mario-run/run.js';
import type { Happening, World } from '../../../../shared/games/mario-run/world.js';

/** Further than this between two frames is a cut, across which nothing is heard. */
const CUT_TICKS = 30;

export type States = readonly [Run, ...Run[]];

/** What a stage shows: a live run or a replay. */
export interface Reel {
  readonly course: Course;
  /** Moves on by some time. Returns the tick to show, with its fraction. */
  roll(elapsedMs: number): number;
  /** A state from which the physics leads to this tick. */
  stateFor(tick: number): Run;
}

/** A runner at a tick with its fraction, as the worlds on either side of it to draw between. */
export interface Pose {
  tick: number;
  before: World;
  run: World;
}

export interface Frame extends Pose {
  run: Run;
  course: Course;
  /** What happened since the previous frame. */
  happenings: Happening[];
  cut: boolean;
}

/** A state knows every input before the next state's tick, so the last one not past `tick` is exact. */
export function lastUpTo<State extends Run>(
  states: readonly [State, ...State[]],
  tick: number,
): State {
  return states.findLast((state) => state.tick <= tick) ?? states[0];
}

/** Adds a state, and forgets those more than `keptTicks` before it. */
export function extended(states: readonly Run[], latest: Run, keptTicks: number): States {
  const [oldest, ...rest] = states.filter(({ tick }) => tick >= latest.tick - keptTicks);
  return oldest ? [oldest, ...rest, latest] : [latest];
}

type Source = Pick<Reel, 'course' | 'stateFor'>;

export const runAt = (source: Source, tick: number): Run =>
  advance(source.stateFor(tick), tick, source.course).run;

export function poseAt(source: Source, tick: number): Pose & { run: Run } {
  const whole = Math.ceil(tick);
  return { tick, before: runAt(source, whole - 1), run: runAt(source, whole) };
}

/** Makes sixty frames a second from a few states, by running the physics between them. */
export class Film {
  #shown = -Infinity;

  constructor(readonly reel: Reel) {}

  next(elapsedMs: number): Frame {
    const { reel } = this;
    const tick = reel.roll(elapsedMs);
    const whole = Math.ceil(tick);
    const cut = whole < this.#shown || whole > this.#shown + CUT_TICKS;
    const happenings: Happening[] = [];
    for (let passed = cut ? whole : this.#shown; passed < whole; passed++) {
      happenings.push(...advance(runAt(reel, passed), passed + 1, reel.course).happenings);
    }
    this.#shown = whole;
    return { ...poseAt(reel, tick), course: reel.course, happenings, cut };
  }
}
