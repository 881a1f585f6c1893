import type { Change } from './records.js';
import type { Store } from './store.js';
import type { Time } from '../rooms/time.js';

const MAX_BATCH = 1000;
const DOUBT_MS = 2000;
const PROBE_EVERY_MS = 250;
const PROBE_PATIENCE_MS = 3000;
const LARGE_PROBE_BYTES = 128 * 1024;

interface Waiting {
  changes: Change[];
  resolve: (stored: number) => void;
  reject: (error: unknown) => void;
}

/** Gathers the changes of all rooms into one transaction, which is what makes durability cheap. */
export class GroupCommit {
  readonly #waiting: Waiting[] = [];
  #busy = false;
  #failedAt = -Infinity;
  #probe = { endedAt: -Infinity, passed: Promise.resolve(true) };

  constructor(
    private readonly store: Store,
    private readonly time: Time,
    private readonly onCommit: (changes: number, ms: number) => void = () => undefined,
  ) {}

  /** Each change builds on the one before. Gives how many were stored before one was turned down. */
  write(changes: Change[]): Promise<number> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ changes, resolve, reject });
      this.#schedule();
    });
  }

  /** A tiny probe can fit on a disk that is too full for real writes, so a failed one counts too. */
  async healthy(): Promise<boolean> {
    const at = performance.now();
    if (at - this.#failedAt < DOUBT_MS) return false;
    if (at - this.#probe.endedAt > PROBE_EVERY_MS) {
      this.#probe = { endedAt: Infinity, passed: this.#tryWrite() };
    }
    return this.#probe.passed;
  }

  /** On a stalled disk the answer is no, and no further probe queues up behind this one. */
  #tryWrite(): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, PROBE_PATIENCE_MS, false);
      const end = (passed: boolean) => (): void => {
        clearTimeout(timer);
        this.#probe = { endedAt: performance.now(), passed: Promise.resolve(passed) };
        resolve(passed);
      };
      const bytes = this.#failedAt > -Infinity ? LARGE_PROBE_BYTES : undefined;
      this.store.probe(bytes).then(end(true), end(false));
    });
  }

  #schedule(): void {
    if (this.#busy || this.#waiting.length === 0) return;
    this.#busy = true;
    this.time.soon(() => void this.#commit(this.#takeBatch()));
  }

  #takeBatch(): Waiting[] {
    let count = 0;
    const last = this.#waiting.findIndex(({ changes }) => (count += changes.length) >= MAX_BATCH);
    return this.#waiting.splice(0, last < 0 ? Infinity : last + 1);
  }

  async #commit(batch: Waiting[]): Promise<void> {
    const started = performance.now();
    try {
      const stored = await this.store.write(batch.flatMap(({ changes }) => changes));
      this.#failedAt = -Infinity;
      this.onCommit(stored.length, performance.now() - started);
      let start = 0;
      for (const { changes, resolve } of batch) {
        let count = 0;
        while (count < changes.length && stored[start + count]) count++;
        start += changes.length;
        resolve(count);
      }
    } catch (error) {
      this.#failedAt = performance.now();
      for (const { reject } of batch) reject(error);
    }
    this.#busy = false;
    this.#schedule();
  }
}
