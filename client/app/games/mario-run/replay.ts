import { Course } from '../../../../shared/games/mario-run/course.js';
import type { Run } from '../../../../shared/games/mario-run/run.js';
import { lastUpTo, type Reel, type States } from './film.js';
import { Playhead } from './playhead.js';
import { READ_AHEAD_TICKS, type Tape } from './tape.js';

/** A finished run, played from its stored states. Its pauses take no time. */
export class Replay extends Playhead implements Reel {
  readonly course: Course;
  /** What stays on the stage while the tape is being wound. */
  #shown: { tick: number; states: States };

  constructor(private readonly tape: Tape) {
    const { end } = tape;
    super(end.tick);
    this.course = new Course(end.seed);
    this.#shown = { tick: end.tick, states: [end] };
  }

  override get loading(): boolean {
    return !this.tape.at(Math.ceil(this.tick));
  }

  override seek(tick: number): void {
    super.seek(tick);
    this.tape.retry();
  }

  override roll(elapsedMs: number): number {
    const tick = super.roll(elapsedMs);
    const whole = Math.ceil(tick);
    const states = this.tape.at(whole);
    if (states) this.#shown = { tick, states };
    this.tape.windTo(states && this.playing ? whole + READ_AHEAD_TICKS : whole);
    return this.#shown.tick;
  }

  stateFor(tick: number): Run {
    return lastUpTo(this.tape.at(tick) ?? this.#shown.states, tick);
  }
}
