export class Emitter<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  /** Returns a function that stops listening. */
  on(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** A listener's error is thrown on its own, where it can break nothing and is still reported. */
  emit(value: Value): void {
    for (const listener of [...this.#listeners]) {
      try {
        if (this.#listeners.has(listener)) listener(value);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }

  /** Resolves at the next value, or when the time is up. */
  next(withinMs?: number): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        stop();
        resolve();
      };
      const stop = this.on(done);
      const timer = withinMs === undefined ? undefined : setTimeout(done, withinMs);
    });
  }
}
