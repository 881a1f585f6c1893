import type { Tile } from './builder.js';
import { isDown } from './keys.js';
import { enemyAt, ICE_SIZE } from './things.js';
import { clamp, TILE, tileOf } from './units.js';
import { cue, rearWall, sizeOf, type Scene } from './world.js';

const TOP_SPEED = { running: 150, dashing: 190 };
const ACCELERATION = { forward: 9, turning: 20, stopping: 14, drifting: 5 };
const JUMP_SPEED = 355;
/** Letting go of jump cuts the rise short, and a fall is quicker than a rise. */
const GRAVITY = { rising: 14, released: 38, falling: 23 };
const TOP_FALL_SPEED = 360;
/** A jump counts this long after he ran off an edge, and this long before he lands. */
export const FORGIVEN_TICKS = 7;
const HARD_LANDING_SPEED = 200;

export const isSolid = (tile: Tile | undefined): boolean => tile !== undefined && tile !== 'ledge';

/** Moves him by one tick. Returns whether his head hit something. */
export function move(scene: Scene): boolean {
  steer(scene);
  moveAcross(scene);
  if (scene.world.vy > 0) return moveUp(scene);
  moveDown(scene);
  return false;
}

function steer(scene: Scene): void {
  const { world } = scene;
  const heading = +isDown(world.keys, 'right') - +isDown(world.keys, 'left');
  let push = heading * world.vx < 0 ? ACCELERATION.turning : ACCELERATION.forward;
  if (heading === 0) push = world.footing > 0 ? ACCELERATION.stopping : ACCELERATION.drifting;
  else world.facing = heading;
  const topSpeed = world.dash ? TOP_SPEED.dashing : TOP_SPEED.running;
  world.vx += clamp(heading * topSpeed - world.vx, -push, push);

  if (world.urge > 0 && world.footing > 0) {
    world.vy = JUMP_SPEED;
    world.urge = world.footing = 0;
    cue(scene, 'jump');
  }
  world.urge = Math.max(0, world.urge - 1);
  world.footing = Math.max(0, world.footing - 1);
  const rising = isDown(world.keys, 'jump') ? GRAVITY.rising : GRAVITY.released;
  world.vy = Math.max(-TOP_FALL_SPEED, world.vy - (world.vy > 0 ? rising : GRAVITY.falling));
}

/** Only a tile that he newly enters stops him, so growing under a block never traps him. */
function moveAcross({ world, course }: Scene): void {
  const { width, height } = sizeOf(world.mario);
  const reach = world.vx > 0 ? width / 2 - 1 : -width / 2;
  const from = tileOf(world.x + reach);
  const to = tileOf(world.x + reach + world.vx);
  world.x += world.vx;
  if (to === from) return;
  // The walls of a pit go on below the lowest row.
  const feet = Math.max(0, world.y);
  const tiles = course.column(to).slice(tileOf(feet), tileOf(feet + height - 1) + 1);
  if (to * TILE >= rearWall(world) && !tiles.some(isSolid)) return;
  world.x = world.vx > 0 ? to * TILE - width / 2 : from * TILE + width / 2;
  world.vx = 0;
}

function moveUp(scene: Scene): boolean {
  const { world } = scene;
  const { height } = sizeOf(world.mario);
  const from = tileOf(world.y + height - 1);
  world.y += world.vy;
  const row = tileOf(world.y + height - 1);
  if (row === from || !tilesAcross(scene, row).some(isSolid)) return false;
  world.y = row * TILE - height;
  world.vy = 0;
  return true;
}

function moveDown(scene: Scene): void {
  const { world } = scene;
  const floor = floorBelow(scene);
  world.y = Math.max(floor, world.y + world.vy);
  if (world.y > floor) return;
  if (world.vy < -HARD_LANDING_SPEED) cue(scene, 'land');
  world.vy = 0;
  world.footing = FORGIVEN_TICKS;
}

/** The top of the tile or the frozen enemy that he could land on in this tick. */
function floorBelow(scene: Scene): number {
  const { world, course } = scene;
  const row = tileOf(world.y);
  let floor = tilesAcross(scene, row - 1).some(Boolean) ? row * TILE : -Infinity;
  const reach = (ICE_SIZE.width + sizeOf(world.mario).width) / 2;
  for (const thing of course.things(world.x - reach, world.x + reach)) {
    if (thing.kind !== 'enemy') continue;
    const frozenAt = world.struck[thing.id];
    if (frozenAt === undefined) continue;
    const { x, y } = enemyAt(thing, frozenAt);
    const top = y + ICE_SIZE.height;
    if (Math.abs(x - world.x) < reach && top <= world.y) floor = Math.max(floor, top);
  }
  return floor;
}

function tilesAcross({ world, course }: Scene, row: number): (Tile | undefined)[] {
  const half = sizeOf(world.mario).width / 2;
  return [
    course.column(tileOf(world.x - half))[row],
    course.column(tileOf(world.x + half - 1))[row],
  ];
}
