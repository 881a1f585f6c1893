import { isSame } from './plain.js';

/** How many items of the old list and of the new one to pass over. */
type Skip = readonly [old: number, fresh: number];

const CHANGED: Skip = [1, 1];

/** In the order of their likelihood. */
// prettier-ignore
const NEAR: Skip[] = [[1, 0], [0, 1], [2, 2], [2, 0], [0, 2], [3, 3], [3, 0], [0, 3]];

/** So many equal items in a row show that the lists are in step again. */
const RUN = 3;

/**
 * Two lists differ at `from` and `to`. This says whether items were changed, removed or added
 * there, so that drawing the top card does not count as changing every card.
 */
export function realign(before: unknown[], after: unknown[], from: number, to: number): Skip {
  const fits = ([old, fresh]: Skip): boolean => inStep(before, after, from + old, to + fresh);
  if (fits(CHANGED)) return CHANGED;
  const growth = after.length - to - (before.length - from);
  const block: Skip = growth > 0 ? [0, growth] : [-growth, 0];
  return growth !== 0 && fits(block) ? block : (NEAR.find(fits) ?? CHANGED);
}

function inStep(before: unknown[], after: unknown[], from: number, to: number): boolean {
  const count = Math.min(RUN, before.length - from, after.length - to);
  if (count <= 0) return from === before.length && to === after.length;
  for (let n = 0; n < count; n++) if (!isSame(before[from + n], after[to + n])) return false;
  return true;
}
