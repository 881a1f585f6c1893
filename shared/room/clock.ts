import type { Metadata } from './document.js';

// A room's clock is the server's, less the time for which the room was paused.

type Clocked = Pick<Metadata, 'clock'>;

/** What the game's rules take the time to be. */
export const gameTime = ({ clock }: Clocked, serverTime: number): number =>
  clock ? (clock.stoppedAt ?? serverTime) - clock.offsetMs : serverTime;

/** When a running clock reaches a time of the game's. */
export const serverTime = ({ clock }: Clocked, time: number): number =>
  time + (clock?.offsetMs ?? 0);

export const isPaused = ({ clock }: Clocked): boolean => clock?.stoppedAt !== undefined;

export const stopped = ({ clock }: Clocked, stoppedAt: number): Clocked => ({
  clock: { offsetMs: clock?.offsetMs ?? 0, stoppedAt },
});

/** What starts a clock again where it stopped, or `undefined` if it runs. */
export function resumed(metadata: Clocked, now: number): Partial<Metadata> | undefined {
  if (!isPaused(metadata)) return undefined;
  return { clock: { offsetMs: now - gameTime(metadata, now) }, resumedAt: now };
}
