/**
 * Lengths are whole thousandths of a tile, with `y` pointing up, and time is whole ticks.
 * Only exactly rounded arithmetic touches them, so every JavaScript engine agrees on a run.
 */
export const TILE = 1000;
export const TICKS_PER_SECOND = 60;

export const tileOf = (length: number): number => Math.floor(length / TILE);
export const middleOf = (column: number): number => column * TILE + TILE / 2;
export const ticksToMs = (ticks: number): number => Math.ceil((ticks * 1000) / TICKS_PER_SECOND);
export const msToTicks = (ms: number): number => (ms * TICKS_PER_SECOND) / 1000;

export const clamp = (value: number, min: number, max: number): number =>
  Math.max(min, Math.min(max, value));

/** Where something stands: the middle of its feet. */
export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export function overlap(a: Point, aSize: Size, b: Point, bSize: Size): boolean {
  return (
    Math.abs(a.x - b.x) * 2 < aSize.width + bSize.width &&
    a.y < b.y + bSize.height &&
    b.y < a.y + aSize.height
  );
}
