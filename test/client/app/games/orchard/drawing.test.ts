import fc from 'fast-check';
import { expect, it } from 'vitest';
import { branchesToDraw } from '../../../../../client/app/games/orchard/branches.js';
import { forecastPeak, rulerMarks } from '../../../../../client/app/games/orchard/forecast.js';
import { DEFAULTS } from '../../../../../shared/games/orchard/settings.js';

it('scales to the tallest moment, which need not be the last', () => {
  expect(forecastPeak(DEFAULTS)).toEqual({ height: 138, branches: 12 });
  const felled = { ...DEFAULTS, growths: 10, oak: { growth: 5, trim: 1000 } };
  expect(forecastPeak(felled)).toEqual({ height: 45, branches: 4 });
});

it('draws every branch up to 80, and never more, or fewer for a fuller tree', () => {
  fc.assert(
    fc.property(fc.nat(100), fc.oneof(fc.nat(50), fc.nat(100_000)), (branches, more) => {
      const most = branches + more;
      const drawn = branchesToDraw(branches, most);
      if (most <= 80) expect(drawn).toBe(branches);
      expect(drawn).toBeLessThanOrEqual(branchesToDraw(most, most));
      expect(branchesToDraw(most, most)).toBe(Math.min(most, 80));
    }),
  );
});

it('marks the ruler with a few round heights', () => {
  expect(rulerMarks(138)).toEqual([20, 40, 60, 80, 100, 120]);
  fc.assert(
    fc.property(fc.integer({ min: 30, max: 1_000_000 }), (top) => {
      const marks = rulerMarks(top);
      expect(marks.length).toBeGreaterThanOrEqual(2);
      expect(marks.length).toBeLessThanOrEqual(6);
      expect(marks.at(-1)).toBeLessThanOrEqual(top);
    }),
  );
});
