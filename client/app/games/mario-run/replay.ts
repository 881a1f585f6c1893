import { Course } from '../../../../shared/games/mario-run/course.js';
import type { Run } from '../../../../shared/games/mario-run/run.js';
import { msToTicks } from '../../../../shared/games/mario-run/units.js';
import { lastUpTo, type Reel, type States } from './film.js';
import { READ_AHEAD_TICKS, type Tape } from './tape.js';

/** A finished run, played from its stored states. Its pauses take no time. */
export class Replay implements Reel {
  readonly course: Course;
  readonly lastTick: number;
  #tick: number;
  /** What stays on the stage while the tape is being wound. */
  #shown: { tick: number; states: States };
  #playing = false;

  constructor(private readonly tape: Tape) {
    const { end } = tape;
    this.course = new Course(end.seed);
    this.lastTick = this.#tick = end.tick;
    this.#shown = { tick: end.tick, states: [end] };
  }

  get playing(): boolean {
    return this.#playing;
  }

  /** Where it has been told to be. */
  get tick(): number {
    return this.#tick;
  }

  get loading(): boolean {
    return !this.tape.at(Math.ceil(this.#tick));
  }

  toggle(): void {
    const playing = !this.#playing;
    this.seek(this.#tick === this.lastTick ? 0 : this.#tick);
    this.#playing = playing;
  }

  seek(tick: number): void {
    this.#tick = Math.min(tick, this.lastTick);
    this.#playing = false;
    this.tape.retry();
  }

  roll(elapsedMs: number): number {
    if (this.#playing && !this.loading) this.#tick += msToTicks(elapsedMs);
    if (this.#tick >= this.lastTick) this.seek(this.lastTick);
    const whole = Math.ceil(this.#tick);
    const states = this.tape.at(whole);
    if (states) this.#shown = { tick: this.#tick, states };
    this.tape.windTo(states && this.#playing ? whole + READ_AHEAD_TICKS : whole);
    return this.#shown.tick;
  }

  stateFor(tick: number): Run {
    return lastUpTo(this.tape.at(tick) ?? this.#shown.states, tick);
  }
}
