export interface TimeControl {
  initialMs: number;
  incrementMs: number;
}

/** A game clock for any number of seats, as plain JSON. */
export interface Clock {
  /** By seat. For the running seat, as of `running.since`. */
  remainingMs: number[];
  incrementMs: number;
  /** Seats that have yet to move. The clock runs once there are none. */
  unmoved: number[];
  running: { seat: number; since: number } | null;
}

export function newClock({ initialMs, incrementMs }: TimeControl, seats: number): Clock {
  const unmoved = Array.from({ length: seats }, (_, seat) => seat);
  return { remainingMs: unmoved.map(() => initialMs), incrementMs, unmoved, running: null };
}

export function timeLeft({ remainingMs, running }: Clock, seat: number, now: number): number {
  const spent = running?.seat === seat ? Math.max(0, now - running.since) : 0;
  return Math.max(0, (remainingMs[seat] ?? 0) - spent);
}

export function flagFallsAt(clock: Clock): number | null {
  const { running } = clock;
  return running && running.since + timeLeft(clock, running.seat, running.since);
}

export function stopClock(clock: Clock, now: number): Clock {
  const remainingMs = clock.remainingMs.map((_, seat) => timeLeft(clock, seat, now));
  return { ...clock, remainingMs, running: null };
}

/** Ends a move: charges the mover, adds the increment if their time ran, and starts `next`. */
export function pressClock(
  clock: Clock,
  move: { mover: number; next: number; now: number },
): Clock {
  const unmoved = clock.unmoved.filter((seat) => seat !== move.mover);
  const remainingMs = stopClock(clock, move.now).remainingMs.map((left, seat) =>
    seat === clock.running?.seat ? left + clock.incrementMs : left,
  );
  const running = unmoved.length === 0 ? { seat: move.next, since: move.now } : null;
  return { ...clock, remainingMs, unmoved, running };
}
