import { Course } from '../../../../shared/games/mario-run/course.js';
import type { Run } from '../../../../shared/games/mario-run/run.js';
import { msToTicks } from '../../../../shared/games/mario-run/units.js';
import { lastUpTo, type Reel } from './film.js';

/** A finished run, played from its stored states. Its pauses take no time. */
export class Replay implements Reel {
  readonly course: Course;
  readonly lastTick: number;
  readonly #states: readonly [Run, ...Run[]];
  #tick = 0;
  #playing = false;

  constructor(states: readonly [Run, ...Run[]]) {
    this.course = new Course(states[0].seed);
    this.lastTick = lastUpTo(states, Infinity).tick;
    this.#states = states;
  }

  get playing(): boolean {
    return this.#playing;
  }

  toggle(): void {
    if (this.#tick === this.lastTick) this.#tick = 0;
    this.#playing = !this.#playing;
  }

  seek(tick: number): void {
    this.#tick = Math.min(tick, this.lastTick);
    this.#playing = false;
  }

  roll(elapsedMs: number): number {
    if (this.#playing) this.#tick += msToTicks(elapsedMs);
    if (this.#tick >= this.lastTick) this.seek(this.lastTick);
    return this.#tick;
  }

  stateFor(tick: number): Run {
    return lastUpTo(this.#states, tick);
  }
}
