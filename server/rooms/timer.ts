import type { Cancel, Time } from './time.js';

/** A time further off than this is left to the sweep, and its room may leave memory. */
const NEAR_MS = 30_000;
/** Long waits go in steps, so that a clock that is set forward is noticed. */
const STEP_MS = 5000;
const REST = { firstMs: 50, outageMs: 1000, faultMs: 60_000 };

/** Says when a piece of work is due. After a failure it rests, for longer each time. */
export class Timer {
  #cancel: Cancel | null = null;
  #dueAt = Infinity;
  #ringsAt = Infinity;
  #failures = 0;
  #restUntil = 0;
  #stopped = false;

  constructor(
    private readonly time: Time,
    private readonly ring: () => void,
  ) {}

  get near(): boolean {
    return this.resting || this.#ringsAt - this.time.now() < NEAR_MS;
  }

  get resting(): boolean {
    return this.#restUntil > 0 && this.time.now() < this.#restUntil;
  }

  /** Rings once, at that time or when the rest is over. `Infinity` is never. */
  set(dueAt: number): void {
    this.#dueAt = dueAt;
    const ringsAt = this.#stopped ? Infinity : Math.max(dueAt, this.#restUntil);
    if (ringsAt === this.#ringsAt) return;
    this.#cancel?.();
    this.#cancel = null;
    this.#ringsAt = ringsAt;
    if (ringsAt === Infinity) return;
    const waitMs = Math.min(ringsAt - this.time.now(), STEP_MS);
    this.#cancel = this.time.after(waitMs, () => this.#wake());
  }

  /** An outage passes soon. A fault in the code does not, and would fill the log. */
  backOff(cause: 'outage' | 'fault'): void {
    const restMs =
      cause === 'outage'
        ? Math.min(REST.firstMs * 2 ** this.#failures, REST.outageMs)
        : Math.min(REST.outageMs * 2 ** this.#failures, REST.faultMs);
    this.#failures++;
    this.#restUntil = this.time.now() + restMs;
    this.set(this.#dueAt);
  }

  forgive(): void {
    this.#failures = 0;
    this.#restUntil = 0;
  }

  stop(): void {
    this.#stopped = true;
    this.set(Infinity);
  }

  #wake(): void {
    const early = this.time.now() < this.#ringsAt;
    this.#ringsAt = Infinity;
    this.set(early ? this.#dueAt : Infinity);
    if (!early) this.ring();
  }
}

export const causeOf = ({ code }: { code: string }): 'outage' | 'fault' =>
  code === 'UNAVAILABLE' || code === 'RATE_LIMITED' ? 'outage' : 'fault';
