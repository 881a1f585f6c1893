/** The seconds from each reading to the next. The first come soon, as a join's answer is slow. */
const FIRST_GAPS_S = [2, 8, 32];
const GAP_S = 60;
/** A larger difference between two clocks is neither drift nor delay. */
const LEAP_MS = 1000;

const deviceOffset = (): number => Date.now() - performance.now();

/** The server's clock, whatever this device's says. */
export class ServerClock {
  #offsetMs = 0;
  #bestTripMs = Infinity;
  #readings = 0;
  #deviceOffsetMs = 0;
  #behind = false;

  now(): number {
    return performance.now() + this.#offsetMs;
  }

  /** The quickest round trip gives the best estimate, unless it no longer fits what we see. */
  set(serverNow: number, askedAt: number): void {
    this.#readings++;
    this.#deviceOffsetMs = deviceOffset();
    this.#behind = false;
    const tripMs = performance.now() - askedAt;
    const offsetMs = serverNow - (askedAt + tripMs / 2);
    if (tripMs > this.#bestTripMs && Math.abs(offsetMs - this.#offsetMs) <= tripMs) return;
    this.#bestTripMs = tripMs;
    this.#offsetMs = offsetMs;
  }

  /** Takes note of a time that the server has already reached. */
  passed(at: number): void {
    this.#behind ||= at > this.now() + LEAP_MS;
  }

  /** Whether to read it again. One that nobody has read, as no room was joined, is not needed. */
  isStale(seconds: number): boolean {
    if (this.#readings === 0) return false;
    // Many systems stop `performance.now()` while they sleep.
    const slept = Math.abs(deviceOffset() - this.#deviceOffsetMs) > LEAP_MS;
    return slept || this.#behind || seconds >= (FIRST_GAPS_S[this.#readings - 1] ?? GAP_S);
  }

  /** The next reading may come from another server. */
  doubt(): void {
    this.#bestTripMs = Infinity;
    this.#readings = 0;
  }
}
