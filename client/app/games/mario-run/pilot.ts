import type { Course } from '../../../../shared/games/mario-run/course.js';
import { advance, isOver, type Run } from '../../../../shared/games/mario-run/run.js';
import { msToTicks } from '../../../../shared/games/mario-run/units.js';
import type { Stretch } from '../../../../shared/games/mario-run/vouch.js';
import { extended, lastUpTo, type States } from './film.js';
import { Steering } from './steering.js';

/** While the keys stay as they are, this sets how many entries a run stores. */
export const LONGEST_STRETCH_TICKS = 15;
/** More than any one frame passes. */
const KEPT_TICKS = 32;

interface Takeover {
  from: Run;
  course: Course;
  /** The keys that are down. */
  held: number;
  report: (stretch: Stretch) => void;
}

/** Plays a run on this page, from one pause to the next, and reports each stretch that it has played. */
export class Pilot {
  readonly #course: Course;
  readonly #steering: Steering;
  readonly #report: Takeover['report'];
  #run: Run;
  #states: States;
  #tick: number;
  #unreported: Stretch | null = null;
  #playing = true;

  constructor({ from, course, held, report }: Takeover) {
    this.#course = course;
    this.#steering = new Steering(from, held);
    this.#report = report;
    this.#run = from;
    this.#states = [from];
    this.#tick = from.tick;
  }

  get playing(): boolean {
    return this.#playing;
  }

  get tick(): number {
    return this.#tick;
  }

  hold(keys: number): void {
    this.#steering.hold(keys);
  }

  roll(elapsedMs: number): number {
    if (this.#playing) this.#tick += msToTicks(elapsedMs);
    while (this.#run.tick < this.#tick) this.#step();
    return this.#tick;
  }

  stateFor(tick: number): Run {
    return lastUpTo(this.#states, tick);
  }

  stop(): void {
    this.#endStretch();
    this.abandon();
  }

  /** Stops without another word to the server. */
  abandon(): void {
    this.#unreported = null;
    this.#playing = false;
    this.#tick = this.#run.tick;
  }

  #step(): void {
    const { tick } = this.#run;
    const keys = this.#steering.next(this.#run);
    if (keys !== this.#unreported?.keys) this.#endStretch();
    // As on the server, the keys are pressed only where a stretch begins.
    const queue: Run['queue'] = this.#unreported ? [] : [[tick, keys]];
    const stretch = { tick, keys, ...this.#unreported, until: tick + 1 };
    const steered = { ...this.#run, queue, pausesAt: stretch.until };
    this.#states = extended(this.#states, steered, KEPT_TICKS);
    this.#run = advance(steered, stretch.until, this.#course).run;
    this.#unreported = stretch;
    if (isOver(this.#run)) this.stop();
    else if (stretch.until - stretch.tick >= LONGEST_STRETCH_TICKS) this.#endStretch();
  }

  #endStretch(): void {
    if (this.#unreported) this.#report(this.#unreported);
    this.#unreported = null;
  }
}
