import type { Item } from '../mario/items.js';
import { TILE, type Point, type Size } from './units.js';

export interface Coin extends Point {
  kind: 'coin';
}

export interface Prize extends Point {
  kind: 'prize';
  item: Item;
}

/** A bump from below opens it. Without an item it holds coins. */
export interface Block extends Point {
  kind: 'block';
  item: Item | null;
}

/** It patrols `range` to the right of its point and back, and bobs up by `rise` as it goes. */
export interface Enemy extends Point {
  kind: 'enemy';
  species: 'walker' | 'hopper' | 'flyer';
  range: number;
  speed: number;
  rise: number;
  phase: number;
}

export type Unnumbered = Coin | Prize | Block | Enemy;
export type Thing = Unnumbered & { id: number };

export const ENEMY_SIZE: Size = { width: 700, height: 700 };
export const ICE_SIZE: Size = { width: 1100, height: TILE };
export const PICKUP_SIZE: Size = { width: 900, height: TILE };

/** How high above the ground a block hangs, in tiles. */
export const BLOCK_HEIGHT = 3;
/** An item leaps from its block to the ground ahead, where a runner meets it. */
export const LEAP = { tiles: 4, ticks: 30 };

const HOP_TICKS = 64;
const BOB_TICKS = 150;

/** Rises from 0 to `peak` and falls back as `step` goes from 0 to `steps`. */
export function arc(step: number, steps: number, peak: number): number {
  return Math.floor((4 * peak * step * (steps - step)) / (steps * steps));
}

/** An enemy's place follows from the tick alone, so no state is spent on it. */
export function enemyAt(enemy: Enemy, tick: number): Point & { facing: number } {
  const { x, y, range, speed, rise, phase, species } = enemy;
  const time = tick + phase;
  const walked = range === 0 ? 0 : (time * speed) % (2 * range);
  const lift = species === 'hopper' ? arc(time % HOP_TICKS, HOP_TICKS, rise) : bob(time, rise);
  return walked < range
    ? { x: x + walked, y: y + lift, facing: 1 }
    : { x: x + 2 * range - walked, y: y + lift, facing: -1 };
}

/** Two parabolas make a wave. `Math.sin` may differ between engines. */
function bob(time: number, rise: number): number {
  const half = BOB_TICKS / 2;
  const swing = arc(time % half, half, rise / 2);
  return rise / 2 + (time % BOB_TICKS < half ? swing : -swing);
}

/** Where the item of a block is, `age` ticks after the bump. */
export function leapFrom({ x, y }: Block, age: number): Point {
  const step = Math.min(age, LEAP.ticks);
  const drop = Math.floor(((BLOCK_HEIGHT + 1) * TILE * step) / LEAP.ticks);
  return {
    x: x + Math.floor((LEAP.tiles * TILE * step) / LEAP.ticks),
    y: y + TILE - drop + arc(step, LEAP.ticks, 2.5 * TILE),
  };
}
