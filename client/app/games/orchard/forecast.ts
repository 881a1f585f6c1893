import { growOrchard, isFullyGrown, plantOrchard } from '../../../../shared/games/orchard/rules.js';
import type { OrchardOptions } from '../../../../shared/games/orchard/settings.js';

export interface Peak {
  height: number;
  branches: number;
}

/** The most that any tree will reach, so that the drawing can keep one scale from start to end. */
export function forecastPeak(options: OrchardOptions): Peak {
  const peak = { height: 0, branches: 0 };
  for (let orchard = plantOrchard(options, 0); !isFullyGrown(orchard);) {
    orchard = growOrchard(orchard).state;
    for (const { height, branches } of orchard.trees) {
      peak.height = Math.max(peak.height, height);
      peak.branches = Math.max(peak.branches, branches);
    }
  }
  return peak;
}

/** Up to six round heights, none above `top`. */
export function rulerMarks(top: number): number[] {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, top / 6)));
  const step = magnitude * ([1, 2, 5].find((factor) => top / (factor * magnitude) < 7) ?? 10);
  return Array.from({ length: Math.floor(top / step) }, (_, n) => (n + 1) * step);
}
