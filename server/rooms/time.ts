export type Cancel = () => void;

export interface Time {
  now(): number;
  after(ms: number, task: () => void): Cancel;
  /** Runs the task when this turn of the event loop has read all its input. */
  soon(task: () => void): void;
}

export const systemTime: Time = {
  now: () => Date.now(),
  after(ms, task) {
    const timer = setTimeout(task, Math.max(0, ms));
    return () => clearTimeout(timer);
  },
  soon: (task) => void setImmediate(task),
};

export function pause(time: Time, ms: number): Promise<void> {
  return new Promise((resolve) => time.after(ms, resolve));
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
