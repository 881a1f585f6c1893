import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_MS = 2;

/** SQLite's own words for it, which both drivers pass on. */
export const BUSY = 'database is locked';

export const isBusy = (error: unknown): boolean => error instanceof Error && error.message === BUSY;

/**
 * Tries until no other program is in the way. SQLite's own `busy_timeout` would stop the event loop,
 * keep the write lock while a checkpoint waits for readers, and not wait for another checkpoint.
 */
export async function whenFree<Result>(work: () => Result, patienceMs: number): Promise<Result> {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw error;
    }
    await sleep(RETRY_MS);
  }
}
