const SWEEP_MS = 10_000;

/** A map whose values each end at a time of their own. It needs no timer, since growing sweeps it. */
export class Expiring<Value extends { endsAt: number }> {
  readonly #values = new Map<string, Value>();
  #sweepAt = 0;

  get size(): number {
    return this.#values.size;
  }

  get(key: string, now: number): Value | undefined {
    const value = this.#values.get(key);
    return value && value.endsAt > now ? value : undefined;
  }

  set(key: string, value: Value, now: number): Value {
    if (now >= this.#sweepAt) {
      this.#sweepAt = now + SWEEP_MS;
      for (const [old, { endsAt }] of this.#values) if (endsAt <= now) this.#values.delete(old);
    }
    this.#values.set(key, value);
    return value;
  }
}
