import { shoot } from '../mario/rules.js';
import { defeat } from './encounters.js';
import { isDown } from './keys.js';
import { isSolid } from './movement.js';
import { ENEMY_SIZE, enemyAt } from './things.js';
import { overlap, TILE, tileOf, type Point, type Size } from './units.js';
import { cue, follow, isGone, rearWall, strike, type Scene, type Shot } from './world.js';

const MAX_SHOTS = 2;
const RELOAD_TICKS = 18;
const SPEED = 320;
const GRAVITY = 16;
const BOUNCE_SPEED = 150;
const RANGE = 10 * TILE;
const HAND_HEIGHT = 700;
const SHOT_SIZE: Size = { width: 600, height: 600 };

/** Holding the key keeps shooting, which spares a thumb. */
export function shootIfAsked(scene: Scene): void {
  const { world } = scene;
  if (!isDown(world.keys, 'shoot') || world.reload > 0 || world.shots.length >= MAX_SHOTS) return;
  const change = shoot(world.mario);
  follow(scene, change);
  for (const event of change.events) {
    if (event.type !== 'shot') continue;
    const shot: Shot = [event.projectile, world.x, world.y + HAND_HEIGHT, world.facing * SPEED, 0];
    world.shots = [...world.shots, shot];
    world.reload = RELOAD_TICKS;
  }
}

export function moveShots(scene: Scene): void {
  const { world } = scene;
  if (world.shots.length > 0) world.shots = world.shots.flatMap((shot) => fly(scene, shot));
}

/** The shot one tick later, or nothing if it is spent. */
function fly(scene: Scene, [kind, fromX, fromY, vx, fromVy]: Shot): Shot[] {
  const { world, course } = scene;
  const x = fromX + vx;
  const column = course.column(tileOf(x));
  const row = tileOf(fromY);
  let vy = fromVy - GRAVITY;
  let y = fromY + vy;
  if (tileOf(y) < row && column[row - 1]) {
    y = row * TILE;
    vy = BOUNCE_SPEED;
  }
  if (hitsEnemy(scene, kind, { x, y })) return [];
  const lost = y < 0 || x < rearWall(world) || Math.abs(x - world.x) > RANGE;
  if (!lost && !isSolid(column[row])) return [[kind, x, y, vx, vy]];
  cue(scene, 'fizzle', { x: fromX, y: fromY });
  return [];
}

function hitsEnemy(scene: Scene, kind: Shot[0], shot: Point): boolean {
  const { world, course } = scene;
  for (const thing of course.things(shot.x - TILE, shot.x + TILE)) {
    if (thing.kind !== 'enemy' || isGone(world, thing)) continue;
    const frozenAt = world.struck[thing.id];
    if (kind === 'ice' && frozenAt !== undefined) continue;
    const at = enemyAt(thing, frozenAt ?? world.tick);
    if (!overlap(shot, SHOT_SIZE, at, ENEMY_SIZE)) continue;
    if (kind === 'fire') {
      defeat(scene, thing, at, 'defeat');
    } else {
      strike(world, thing);
      cue(scene, 'freeze', at);
    }
    return true;
  }
  return false;
}
