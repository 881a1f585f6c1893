import { endStar } from '../mario/rules.js';
import { START_X } from './course.js';
import { bump, meet } from './encounters.js';
import { isDown } from './keys.js';
import { FORGIVEN_TICKS, move } from './movement.js';
import { moveShots, shootIfAsked } from './shots.js';
import { ticksToMs, tileOf } from './units.js';
import {
  checkpointOf,
  cue,
  follow,
  forgetClosedSections,
  READY_TICKS,
  standingAt,
  type Scene,
} from './world.js';

/** Plays one tick with `keys` down. */
export function step(scene: Scene, keys: number): void {
  const { world } = scene;
  if (isDown(keys & ~world.keys, 'jump')) world.urge = FORGIVEN_TICKS;
  world.tick++;
  world.keys = keys;
  if (world.mario.star) follow(scene, endStar(world.mario, ticksToMs(world.tick)));
  moveShots(scene);
  if (world.down > 0) recover(scene);
  else play(scene);
}

function play(scene: Scene): void {
  const { world } = scene;
  world.grace = Math.max(0, world.grace - 1);
  world.reload = Math.max(0, world.reload - 1);
  if (world.dash) world.dash--;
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
  if (--world.down !== READY_TICKS) return;
  Object.assign(world, standingAt(course.checkpoint(checkpointOf(world))));
  cue(scene, 'restart');
}
