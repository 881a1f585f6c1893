import { onTestFinished, vi } from 'vitest';

/** Stops `Date` for a server in this process, so that a slow machine sees the same limits. */
export function stopDate() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  return { skip: (ms) => vi.setSystemTime(Date.now() + ms) };
}
