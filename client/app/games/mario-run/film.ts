import type { Course } from '../../../../shared/games/mario-run/course.js';
import { advance, isOver, type Run } from '../../../../shared/games/mario-run/run.js';
import type { Happening } from '../../../../shared/games/mario-run/world.js';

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

export interface Frame {
  tick: number;
  /** The worlds on either side of `tick`, to draw between. */
  before: Run;
  run: Run;
  course: Course;
  /** What happened since the previous frame. */
  happenings: Happening[];
  cut: boolean;
}

/** A state knows every input before the next state's tick, so the last one not past `tick` is exact. */
export function lastUpTo(states: States, tick: number): Run {
  return states.findLast((state) => state.tick <= tick) ?? states[0];
}

export const lastTickOf = (run: Run): number => (isOver(run) ? run.tick : run.pausesAt);

/** Makes sixty frames a second from a few states, by running the physics between them. */
export class Film {
  #shown = -Infinity;

  constructor(readonly reel: Reel) {}

  next(elapsedMs: number): Frame {
    const tick = this.reel.roll(elapsedMs);
    const whole = Math.ceil(tick);
    const cut = whole < this.#shown || whole > this.#shown + CUT_TICKS;
    const happenings: Happening[] = [];
    for (let passed = cut ? whole : this.#shown; passed < whole; passed++) {
      happenings.push(...advance(this.#at(passed), passed + 1, this.reel.course).happenings);
    }
    this.#shown = whole;
    const [before, run] = [this.#at(whole - 1), this.#at(whole)];
    return { tick, before, run, course: this.reel.course, happenings, cut };
  }

  #at(tick: number): Run {
    return advance(this.reel.stateFor(tick), tick, this.reel.course).run;
  }
}
