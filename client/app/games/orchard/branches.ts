import type { Species } from './species.js';

/** More branches than this cannot be told apart in a drawing. */
const MOST_DRAWN = 80;
const ROOMY = 10;

export interface Branch {
  /** 1 grows to the right, and -1 to the left. */
  side: number;
  height: number;
  angle: number;
  length: number;
  tip: { x: number; y: number };
}

/** One for each branch. In a tree that will outgrow the drawing, the later ones stand for several. */
export function branchesToDraw(branches: number, most: number): number {
  const exact = MOST_DRAWN / 2;
  if (most <= MOST_DRAWN || branches <= exact) return branches;
  return exact + Math.ceil((exact * (branches - exact)) / (most - exact));
}

/** From 0, while each branch has room, towards 1. */
export function crowding(count: number): number {
  return 1 - ROOMY / Math.max(count, ROOMY);
}

/** From the lowest to the highest, on alternate sides. */
export function arrangeBranches({ lowest, highest, bulge }: Species, count: number): Branch[] {
  return Array.from({ length: count }, (_, n) => {
    const along = (n + 1) / (count + 1);
    const between = (low: number, high: number): number => low + (high - low) * along;
    const side = n % 2 === 0 ? 1 : -1;
    const height = between(lowest.height, highest.height);
    const angle = between(lowest.angle, highest.angle) + 4 * Math.sin(n * 2.4);
    // Some stay short, more so in a crowded tree, and fill the inside of the crown.
    const stunted = (0.25 + 0.55 * crowding(count)) * ((n * 0.309) % 1);
    const reach = between(lowest.length, highest.length) + bulge * Math.sin(Math.PI * along);
    const length = reach * (1 - stunted);
    const radians = (angle * Math.PI) / 180;
    const tip = { x: side * length * Math.cos(radians), y: -height - length * Math.sin(radians) };
    return { side, height, angle, length, tip };
  });
}
