/** The server's clock, whatever this device's says. */
export class ServerClock {
  #offsetMs = 0;
  #bestTripMs = Infinity;

  now(): number {
    return performance.now() + this.#offsetMs;
  }

  /** The quickest round trip gives the best estimate, unless it no longer fits what we see. */
  set(serverNow: number, askedAt: number): void {
    const tripMs = performance.now() - askedAt;
    const offsetMs = serverNow - (askedAt + tripMs / 2);
    if (tripMs > this.#bestTripMs && Math.abs(offsetMs - this.#offsetMs) <= tripMs) return;
    this.#bestTripMs = tripMs;
    this.#offsetMs = offsetMs;
  }

  /** The next reading may come from another server. */
  doubt(): void {
    this.#bestTripMs = Infinity;
  }
}
