import { systemTime } from '../../server/rooms/time.js';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** A server's `Time`, which runs along with the real one until a test moves it. */
export function testClock() {
  const timers = new Set();
  let skippedMs = 0;
  let wrongByMs = 0;

  const elapsed = () => systemTime.elapsed() + skippedMs;
  function fire(timer) {
    if (timers.delete(timer)) timer.task();
  }
  function arm(timer) {
    timer.cancel?.();
    timer.cancel = systemTime.after(timer.dueAt - elapsed(), () => fire(timer));
  }

  return {
    now: () => systemTime.now() + skippedMs + wrongByMs,
    elapsed,
    soon: systemTime.soon,
    after(ms, task) {
      const timer = { dueAt: elapsed() + ms, task };
      timers.add(timer);
      arm(timer);
      return () => {
        timers.delete(timer);
        timer.cancel();
      };
    },
    /** Lets time pass in one leap, and fires the timers that fall due, the earliest first. */
    skip(ms) {
      skippedMs += Math.ceil(ms);
      const inOrder = [...timers].sort((a, b) => a.dueAt - b.dueAt);
      inOrder.forEach(arm);
      for (const timer of inOrder) if (timer.dueAt <= elapsed()) fire(timer);
    },
    /** Sets the clock forward or back, as its owner might. No time passes, so no timer fires. */
    setBy(ms) {
      wrongByMs += ms;
    },
  };
}
