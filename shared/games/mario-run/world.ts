import type { Projectile } from '../mario/powers.js';
import type { MarioEvent } from '../mario/rules.js';
import type { Change, Mario } from '../mario/state.js';
import { SECTION_TILES, THINGS_PER_SECTION } from './builder.js';
import type { Course } from './course.js';
import type { Thing } from './things.js';
import { TILE, type Point, type Size } from './units.js';

/** A tuple, since every update carries it. */
export type Shot = [kind: Projectile, x: number, y: number, vx: number, vy: number];

/** All that changes on a course. The course itself comes from the seed. */
export interface World extends Point {
  tick: number;
  mario: Mario;
  /** The furthest that he has come, in tiles. */
  distance: number;
  vx: number;
  vy: number;
  facing: number;
  keys: number;
  /** Ticks for which he can still jump, having left the ground. */
  footing: number;
  /** Ticks for which a press of jump still waits for ground. */
  urge: number;
  /** Ticks for which enemies pass through him. */
  grace: number;
  /** Ticks until he can shoot again. */
  reload: number;
  /** Ticks until he can be played again, having lost a life. */
  down: number;
  /** Ticks for which he runs faster. Only a world that starts with this field ever dashes. */
  dash?: number;
  shots: Shot[];
  /** By section, a bit for each thing that was taken or removed. */
  gone: Record<number, number>;
  /** By id, the tick at which an enemy froze or a block let out its item. */
  struck: Record<number, number>;
}

/** What a page shows and plays. Pages work these out themselves, so they are never sent. */
export type Cue = 'jump' | 'land' | 'bump' | 'stomp' | 'defeat' | 'freeze' | 'fizzle' | 'restart';

export interface Happening extends Point {
  tick: number;
  event: MarioEvent | { type: 'cue'; name: Cue };
}

/** What the physics works on. Its world is a shallow copy: replace a field, never alter one. */
export interface Scene {
  world: World;
  course: Course;
  happenings: Happening[];
}

/** After a lost life he is gone for a moment, and then stands ready on safe ground for another. */
export const DOWN_TICKS = 75;
export const READY_TICKS = 35;

const SMALL: Size = { width: 600, height: 950 };
const TALL: Size = { width: 600, height: 1400 };
const RIDING: Size = { width: 600, height: 1800 };

export function sizeOf({ power, yoshi }: Mario): Size {
  if (yoshi) return RIDING;
  return power === 'small' ? SMALL : TALL;
}

export function newWorld(course: Course, mario: Mario): World {
  return {
    tick: 0,
    mario,
    distance: 0,
    ...standingAt(course.checkpoint(0)),
    grace: 0,
    reload: 0,
    down: 0,
    shots: [],
    gone: {},
    struck: {},
  };
}

export function standingAt({
  x,
  y,
}: Point): Pick<World, 'x' | 'y' | 'vx' | 'vy' | 'facing' | 'keys' | 'footing' | 'urge'> {
  return { x, y, vx: 0, vy: 0, facing: 1, keys: 0, footing: 1, urge: 0 };
}

/** The last section whose checkpoint he has reached. */
export const checkpointOf = ({ distance }: World): number => Math.floor(distance / SECTION_TILES);

/** He can go back one section and no further, so the world can forget what lies behind. */
export const firstOpenSection = (world: World): number => Math.max(0, checkpointOf(world) - 1);
export const rearWall = (world: World): number => firstOpenSection(world) * SECTION_TILES * TILE;

const sectionOfId = (id: number): number => Math.floor(id / THINGS_PER_SECTION);
const bitOf = (id: number): number => 1 << (id % THINGS_PER_SECTION);

export function isGone({ gone }: World, { id }: Thing): boolean {
  return ((gone[sectionOfId(id)] ?? 0) & bitOf(id)) !== 0;
}

export function remove(world: World, { id }: Thing): void {
  const section = sectionOfId(id);
  world.gone = { ...world.gone, [section]: (world.gone[section] ?? 0) | bitOf(id) };
  world.struck = only(world.struck, (other) => other !== id);
}

export function strike(world: World, { id }: Thing): void {
  world.struck = { ...world.struck, [id]: world.tick };
}

export function forgetClosedSections(world: World): void {
  const first = firstOpenSection(world);
  world.gone = only(world.gone, (section) => section >= first);
  world.struck = only(world.struck, (id) => sectionOfId(id) >= first);
}

function only(
  record: Record<number, number>,
  keep: (key: number) => boolean,
): Record<number, number> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => keep(Number(key))));
}

export function cue({ world, happenings }: Scene, name: Cue, { x, y }: Point = world): void {
  happenings.push({ tick: world.tick, x, y, event: { type: 'cue', name } });
}

/** Takes over what a rule of `shared/games/mario` decided. */
export function follow(
  scene: Scene,
  change: Change<MarioEvent>,
  { x, y }: Point = scene.world,
): void {
  scene.world.mario = change.state;
  for (const event of change.events) scene.happenings.push({ tick: scene.world.tick, x, y, event });
}
