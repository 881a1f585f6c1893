import { certainUntil, type Run } from '../../../../shared/games/mario-run/run.js';
import { msToTicks, TICKS_PER_SECOND } from '../../../../shared/games/mario-run/units.js';
import { extended, lastUpTo, type States } from './film.js';

/** Once it has run dry, it lets this much more arrive before it moves, so as not to stutter. */
const BUFFER_MS = 400;
/** Further behind than this it hurries. */
const HURRY_TICKS = TICKS_PER_SECOND;
const HURRIED_PACE = 1.5;
/** It is never further behind than this, as it would be after its tab was hidden. */
const KEPT_TICKS = 3 * TICKS_PER_SECOND;

/** Plays a run that someone else steers, at a steady pace and a little behind what is certain. */
export class Follower {
  #states: States;
  #latest: Run;
  #tick: number;
  #bufferingMs = BUFFER_MS;

  constructor(state: Run) {
    this.#states = [state];
    this.#latest = state;
    this.#tick = certainUntil(state);
  }

  get caughtUp(): boolean {
    return this.#tick >= certainUntil(this.#latest);
  }

  add(state: Run): void {
    if (state === this.#latest) return;
    // The states between the two were missed in a drop.
    const unbroken = state.tick <= this.#latest.pausesAt ? this.#states : [];
    this.#states = extended(unbroken, state, KEPT_TICKS);
    this.#latest = state;
    this.skipTo(this.#states[0].tick);
  }

  skipTo(tick: number): void {
    this.#tick = Math.min(Math.max(this.#tick, tick), certainUntil(this.#latest));
  }

  roll(elapsedMs: number): number {
    const behind = certainUntil(this.#latest) - this.#tick;
    if (behind <= 0) this.#bufferingMs = BUFFER_MS;
    else if (this.#bufferingMs > 0) this.#bufferingMs -= elapsedMs;
    else this.skipTo(this.#tick + msToTicks(elapsedMs) * (behind > HURRY_TICKS ? HURRIED_PACE : 1));
    return this.#tick;
  }

  stateFor(tick: number): Run {
    return lastUpTo(this.#states, tick);
  }
}
