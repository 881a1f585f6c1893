import { IDLE_TICKS, MAX_QUEUED, type Run } from './run.js';
import { ticksToMs, TICKS_PER_SECOND } from './units.js';

/** Ticks that were held up on their way are played at once, up to so many. The rest take their time. */
export const CATCH_UP_TICKS = 2 * TICKS_PER_SECOND;

/** The ticks from `tick` to just before `until`, all played with the same keys down. */
export interface Stretch {
  tick: number;
  until: number;
  keys: number;
}

/** Why a stretch cannot come next, if it cannot. */
export function objectionTo({ tick, until }: Stretch, run: Run): string | null {
  if (tick !== run.pausesAt) {
    return `The run goes on from tick ${run.pausesAt}, not ${tick}. Is it being played somewhere else?`;
  }
  if (until <= tick) return `“until” must be after tick ${tick}.`;
  if (until > run.tick + IDLE_TICKS || run.queue.length >= MAX_QUEUED) {
    return `The run is at tick ${run.tick}, and can be played at most ${IDLE_TICKS} ticks and ${MAX_QUEUED} inputs ahead.`;
  }
  return null;
}

/** Lets the world go through a stretch and no further, so that silence costs the player nothing. */
export function vouch(run: Run, { tick, until, keys }: Stretch, now: number): Run {
  return {
    ...run,
    epoch: Math.max(run.epoch, now - ticksToMs(run.tick + CATCH_UP_TICKS)),
    pausesAt: until,
    queue: [...run.queue, [tick, keys]],
    vouchedAt: now,
  };
}
