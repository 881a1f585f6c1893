import { clamp, msToTicks } from '../../../../shared/games/mario-run/units.js';

/** Nobody sees a runner go this much faster or slower. */
const LEEWAY = 0.1;
/** A clock that is further out, as after a tab was hidden, is set at once. */
const LEAP_TICKS = 30;
const SETTLES_IN_MS = 300;

/** Moves a clock on by a frame, and gently towards the tick that it should show. */
export function keepPace(tick: number, elapsedMs: number, due: number): number {
  const step = msToTicks(elapsedMs);
  const gap = due - tick - step;
  if (Math.abs(gap) > LEAP_TICKS) return due;
  return tick + step + clamp((gap * elapsedMs) / SETTLES_IN_MS, -step * LEEWAY, step * LEEWAY);
}
