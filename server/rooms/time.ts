import type { Log } from '../app/log.js';

export type Cancel = () => void;

export interface Time {
  now(): number;
  /** Milliseconds from some start. Setting the clock does not change them. */
  elapsed(): number;
  after(ms: number, task: () => void): Cancel;
  /** Runs the task when this turn of the event loop has read all its input. */
  soon(task: () => void): void;
}

export const systemTime: Time = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, task) {
    const timer = setTimeout(task, Math.max(0, ms));
    return () => clearTimeout(timer);
  },
  soon: (task) => void setImmediate(task),
};

/** How fast the time runs while it is ahead of the system's clock, which so catches up with it. */
const PACE_WHILE_AHEAD = 0.99;

/** The clocks of servers that share a database may differ by this much. */
const SKEW_MS = 1000;

/** A log that is further ahead than this was written by a clock that was wrong. */
const MAX_LEAD_MS = 24 * 3_600_000;

/**
 * The same time, except that it runs on when the clock is set back, as timers must. So that this
 * holds through a restart too, it starts no earlier than the latest entry in the database.
 */
export function steady(time: Time, latestEntryAt: number, log: Pick<Log, 'warn'>): Time {
  const leadMs = latestEntryAt - time.now();
  if (leadMs > MAX_LEAD_MS) {
    log.warn({ leadMs }, 'Some rooms are more than a day ahead of the clock, and wait for it');
  }
  let latest = leadMs > MAX_LEAD_MS ? 0 : latestEntryAt;
  let latestAt = time.elapsed();
  let warned = false;
  return {
    ...time,
    now() {
      const clock = time.now();
      const at = time.elapsed();
      latest = Math.max(clock, latest + (at - latestAt) * PACE_WHILE_AHEAD);
      latestAt = at;
      if (latest === clock) warned = false;
      else if (!warned && latest - clock > SKEW_MS) {
        warned = true;
        const ahead = { leadMs: Math.round(latest - clock) };
        log.warn(
          ahead,
          'The clock was set back. Game time runs on, a little slower, until they meet',
        );
      }
      return Math.floor(latest);
    },
  };
}

export function pause(time: Time, ms: number): Promise<void> {
  return new Promise((resolve) => time.after(ms, resolve));
}

/** Rejects if the work takes too long or is abandoned, though it goes on. */
export function within<Result>(
  time: Time,
  ms: number,
  work: Promise<Result>,
  abandoning?: AbortSignal,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      end();
      reject(new Error(`There was no answer within ${ms / 1000} s.`));
    };
    const end = (): void => {
      cancel();
      abandoning?.removeEventListener('abort', giveUp);
    };
    const cancel = time.after(ms, giveUp);
    abandoning?.addEventListener('abort', giveUp);
    work.finally(end).then(resolve, reject);
  });
}

/** Runs a task again and again, with a rest between the end of one run and the next. */
export function repeat(time: Time, restMs: () => number, task: () => Promise<void>): Cancel {
  let stopped = false;
  const run = (): void =>
    void task().finally(() => {
      if (!stopped) cancel = time.after(restMs(), run);
    });
  let cancel = time.after(0, run);
  return () => {
    stopped = true;
    cancel();
  };
}
