import { endStar } from '../mario/rules.js';
import { START_X, type Course } from './course.js';
import { bump, GRACE_TICKS, meet } from './encounters.js';
import { isDown } from './keys.js';
import { FORGIVEN_TICKS, move } from './movement.js';
import { moveShots, shootIfAsked } from './shots.js';
import { ticksToMs, tileOf } from './units.js';
import {
  checkpointOf,
  cue,
  follow,
  forgetClosedSections,
  standingAt,
  type Happening,
  type Scene,
  type World,
} from './world.js';

/** The world one tick later, with `keys` down. What happened is added to `happenings`. */
export function step<W extends World>(
  before: W,
  keys: number,
  course: Course,
  happenings: Happening[] = [],
): W {
  const world = { ...before };
  const scene: Scene = { world, course, happenings };
  world.tick++;
  world.keys = keys;
  if (isDown(keys & ~before.keys, 'jump')) world.urge = FORGIVEN_TICKS;
  if (world.mario.star) follow(scene, endStar(world.mario, ticksToMs(world.tick)));
  moveShots(scene);
  if (world.down > 0) recover(scene);
  else play(scene);
  return world;
}

function play(scene: Scene): void {
  const { world } = scene;
  world.grace = Math.max(0, world.grace - 1);
  world.reload = Math.max(0, world.reload - 1);
  const fromY = world.y;
  if (move(scene)) bump(scene);
  shootIfAsked(scene);
  meet(scene, fromY);

  const checkpoint = checkpointOf(world);
  world.distance = Math.max(world.distance, tileOf(world.x - START_X));
  if (checkpointOf(world) > checkpoint) forgetClosedSections(world);
}

/** He restarts with no key down, so a player who has dropped out loses no second life. */
function recover(scene: Scene): void {
  const { world, course } = scene;
  if (--world.down > 0) return;
  Object.assign(world, standingAt(course.checkpoint(checkpointOf(world))));
  world.grace = GRACE_TICKS;
  cue(scene, 'restart');
}
