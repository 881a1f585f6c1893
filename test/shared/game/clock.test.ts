import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  flagFallsAt,
  newClock,
  pressClock,
  stopClock,
  timeLeft,
} from '../../../shared/game/clock.js';

const CONTROL = { initialMs: 60_000, incrementMs: 2000 };

/** Both seats have moved, and the time of seat 0 has run since 1000. */
function runningClock() {
  const clock = pressClock(newClock(CONTROL, 2), { mover: 0, next: 1, now: 500 });
  return pressClock(clock, { mover: 1, next: 0, now: 1000 });
}

describe('a clock', () => {
  test('stands still until every seat has moved', () => {
    let clock = newClock(CONTROL, 3);
    for (const mover of [0, 0, 1]) {
      clock = pressClock(clock, { mover, next: mover + 1, now: 99_000 });
      expect(flagFallsAt(clock)).toBeNull();
    }
    clock = pressClock(clock, { mover: 2, next: 0, now: 100_000 });
    expect(clock.remainingMs).toEqual([60_000, 60_000, 60_000]);
    expect(flagFallsAt(clock)).toBe(160_000);
  });

  test('counts down for the running seat alone, and never below zero', () => {
    const clock = runningClock();
    expect([0, 1].map((seat) => timeLeft(clock, seat, 11_000))).toEqual([50_000, 60_000]);
    expect(timeLeft(clock, 0, 1e9)).toBe(0);
  });

  test('gives no time to a viewer whose estimate of now is early', () => {
    expect(timeLeft(runningClock(), 0, 900)).toBe(60_000);
  });

  test('charges the mover, adds the increment and starts the next seat', () => {
    const clock = pressClock(runningClock(), { mover: 0, next: 1, now: 6000 });
    expect(clock.remainingMs).toEqual([57_000, 60_000]);
    expect(flagFallsAt(clock)).toBe(66_000);
  });

  test('keeps running for a seat that moves again', () => {
    const clock = pressClock(runningClock(), { mover: 0, next: 0, now: 6000 });
    expect(flagFallsAt(clock)).toBe(63_000);
  });

  test('keeps its times once stopped', () => {
    const clock = stopClock(runningClock(), 4000);
    expect(timeLeft(clock, 0, 1e9)).toBe(57_000);
    expect(flagFallsAt(clock)).toBeNull();
  });

  test('accounts for every millisecond', () => {
    const move = fc.record({ tookMs: fc.nat(2000), next: fc.nat(1) });
    fc.assert(
      fc.property(fc.array(move, { maxLength: 25 }), (moves) => {
        let clock = runningClock();
        let now = 1000;
        for (const { tookMs, next } of moves) {
          now += tookMs;
          clock = pressClock(clock, { mover: clock.running.seat, next, now });
        }
        const given = 2 * CONTROL.initialMs + moves.length * CONTROL.incrementMs;
        expect(clock.remainingMs[0] + clock.remainingMs[1]).toBe(given - (now - 1000));
        expect(timeLeft(clock, clock.running.seat, flagFallsAt(clock) - 1)).toBe(1);
      }),
    );
  });
});
