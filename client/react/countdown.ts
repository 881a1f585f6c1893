import { useEffect, useReducer } from 'react';
import type { LiveRoom } from '../sdk/index.js';

/** The clock is read this often, since a pause or a correction can move it at any time. */
const LOOK_EVERY_MS = 50;

/**
 * The milliseconds until a time on the room's clock, rounded up to `stepMs`, and 0 once it has passed
 * or if there is none. The component renders again at each step.
 */
export function useCountdown(
  room: Pick<LiveRoom, 'now'> | null,
  until: number | null | undefined,
  stepMs = 1000,
): number {
  if (!(stepMs > 0)) throw new RangeError(`A countdown's step must be above 0, not ${stepMs}.`);
  const now = room?.now;
  const read = (): number =>
    now && typeof until === 'number'
      ? Math.max(0, Math.ceil((until - now()) / stepMs) * stepMs)
      : 0;
  const left = read();
  const [, render] = useReducer((count: number) => count + 1, 0);

  useEffect(() => {
    if (left === 0) return undefined;
    const look = (): unknown => read() === left || render();
    const timer = setInterval(look, Math.min(stepMs, LOOK_EVERY_MS));
    return () => clearInterval(timer);
  }, [now, until, stepMs, left]);
  return left;
}
