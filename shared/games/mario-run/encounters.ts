import type { Item } from '../mario/items.js';
import { collect, fall, find, hit } from '../mario/rules.js';
import type { Change } from '../mario/state.js';
import { ENEMY_SIZE, enemyAt, leapFrom, PICKUP_SIZE, type Enemy, type Thing } from './things.js';
import { overlap, ticksToMs, TILE, type Point } from './units.js';
import { cue, DOWN_TICKS, follow, isGone, remove, sizeOf, strike, type Scene } from './world.js';

const POINTS = { coin: 1, enemy: 2, block: 5 };
const BOUNCE_SPEED = 300;
const FALLEN_BELOW = -2 * TILE;
const GRACE_TICKS = 90;
export const DASH_TICKS = { perPoint: 20, most: 150 };

/** Opens the block over his head, if that is what he hit. */
export function bump(scene: Scene): void {
  const { world, course } = scene;
  const { width, height } = sizeOf(world.mario);
  const head = { x: world.x, y: world.y + height };
  cue(scene, 'bump', head);
  for (const thing of course.things(world.x, world.x)) {
    if (thing.kind !== 'block' || isGone(world, thing) || thing.id in world.struck) continue;
    if (thing.y !== head.y || Math.abs(thing.x - head.x) * 2 >= TILE + width) continue;
    if (thing.item) strike(world, thing);
    else score(scene, thing, POINTS.block, { x: thing.x, y: thing.y + TILE });
  }
}

/** Settles all that he touches, having come from the height `fromY`. */
export function meet(scene: Scene, fromY: number): void {
  const { world, course } = scene;
  if (world.y < FALLEN_BELOW) suffer(scene, fall(world.mario));
  const size = sizeOf(world.mario);
  const touches = (point: Point): boolean => overlap(world, size, point, PICKUP_SIZE);

  for (const thing of course.things(world.x - TILE, world.x + TILE)) {
    if (world.down > 0) return;
    if (thing.x > world.x + TILE || isGone(world, thing)) continue;
    if (thing.kind === 'coin') {
      if (touches(thing)) score(scene, thing, POINTS.coin, thing);
    } else if (thing.kind === 'prize') {
      if (touches(thing)) pickUp(scene, thing, thing.item);
    } else if (thing.kind === 'block') {
      const openedAt = world.struck[thing.id];
      if (!thing.item || openedAt === undefined) continue;
      if (touches(leapFrom(thing, world.tick - openedAt))) pickUp(scene, thing, thing.item);
    } else if (!(thing.id in world.struck)) {
      meetEnemy(scene, thing, fromY);
    }
  }
}

export function defeat(scene: Scene, enemy: Thing, at: Point, how: 'stomp' | 'defeat'): void {
  cue(scene, how, at);
  score(scene, enemy, POINTS.enemy, at);
}

function meetEnemy(scene: Scene, enemy: Thing & Enemy, fromY: number): void {
  const { world } = scene;
  const at = enemyAt(enemy, world.tick);
  if (!overlap(world, sizeOf(world.mario), at, ENEMY_SIZE)) return;
  if (fromY >= at.y + ENEMY_SIZE.height / 3) {
    world.vy = Math.max(world.vy, BOUNCE_SPEED);
    defeat(scene, enemy, at, 'stomp');
  } else if (world.mario.star) {
    follow(scene, hit(world.mario, ticksToMs(world.tick)));
    defeat(scene, enemy, at, 'defeat');
  } else if (world.grace === 0) {
    suffer(scene, hit(world.mario, ticksToMs(world.tick)));
  }
}

function score(scene: Scene, thing: Thing, points: number, at: Point): void {
  const { world } = scene;
  remove(world, thing);
  follow(scene, collect(world.mario, points), at);
  if (world.dash === undefined) return;
  world.dash = Math.min(world.dash + points * DASH_TICKS.perPoint, DASH_TICKS.most);
}

function pickUp(scene: Scene, thing: Thing, item: Item): void {
  remove(scene.world, thing);
  follow(scene, find(scene.world.mario, item, ticksToMs(scene.world.tick)));
}

function suffer(scene: Scene, change: Change): void {
  follow(scene, change);
  scene.world.grace = GRACE_TICKS;
  if (scene.world.dash) scene.world.dash = 0;
  if (change.events.some(({ type }) => type === 'life-started' || type === 'died')) {
    scene.world.down = DOWN_TICKS;
  }
}
