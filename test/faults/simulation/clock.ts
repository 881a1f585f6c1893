import { setImmediate } from 'node:timers/promises';

/** Simulated time. Tasks run one at a time, and every promise settles before the next. */
export class Clock {
  now = Date.UTC(2030, 0, 1);
  /** The next task is last. */
  #tasks = [];
  #realWork = null;

  after(ms, run) {
    const task = { at: this.now + Math.max(0, ms), run };
    this.#tasks.splice(this.#tasks.findLastIndex(({ at }) => at > task.at) + 1, 0, task);
    return () => void (task.run = null);
  }

  sleep(ms) {
    return new Promise((wake) => this.after(ms, wake));
  }

  /** Real work, such as a query, is done in the order asked for, and time stands still meanwhile. */
  standStill(work) {
    const result = Promise.resolve(this.#realWork).then(work);
    const done = Promise.allSettled([result]).then(() => {
      if (this.#realWork === done) this.#realWork = null;
    });
    this.#realWork = done;
    return result;
  }

  /** Runs for `ms`, or until `done` says so. */
  async run(ms, done = () => false) {
    const end = this.now + ms;
    await this.#settle();
    while (!done() && this.#tasks.at(-1)?.at <= end) {
      const { at, run } = this.#tasks.pop();
      if (!run) continue;
      this.now = at;
      run();
      await this.#settle();
    }
    if (!done()) this.now = end;
  }

  async #settle() {
    do {
      await this.#realWork;
      await setImmediate();
    } while (this.#realWork);
  }
}
