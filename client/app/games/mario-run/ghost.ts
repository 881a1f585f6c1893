import { Course } from '../../../../shared/games/mario-run/course.js';
import type { Run } from '../../../../shared/games/mario-run/run.js';
import { lastUpTo, poseAt, type Pose } from './film.js';
import { READ_AHEAD_TICKS, type Tape } from './tape.js';

/** A finished run that keeps step with another, tick for tick. */
export class GhostRun {
  readonly #course: Course;

  constructor(private readonly tape: Tape) {
    this.#course = new Course(tape.end.seed);
  }

  /** There is none while that part of the tape is being read. */
  poseAt(tick: number): Pose | undefined {
    const whole = Math.ceil(tick);
    const states = this.tape.at(whole);
    this.tape.windTo(states ? whole + READ_AHEAD_TICKS : whole);
    if (!states) return undefined;
    const stateFor = (at: number): Run => lastUpTo(this.tape.at(at) ?? states, at);
    return poseAt({ course: this.#course, stateFor }, Math.min(tick, this.tape.end.tick));
  }
}
