import { useEffect, useState } from 'preact/hooks';

const TICK_MS = 50;

/**
 * The milliseconds until a moment on the server's clock, rounded up to a `stepMs`. The component is
 * drawn again at each step.
 */
export function useCountdown(
  room: { now(): number },
  until: number | null,
  stepMs: number,
): number {
  const read = (): number => Math.max(0, Math.ceil(((until ?? 0) - room.now()) / stepMs) * stepMs);
  const left = read();
  const [, redrawOnChange] = useState(left);
  useEffect(() => {
    if (left === 0) return undefined;
    const timer = setInterval(() => redrawOnChange(read()), TICK_MS);
    return () => clearInterval(timer);
  }, [room, until, stepMs, left === 0]);
  return left;
}
