import { Course } from '../../shared/games/mario-run/course.js';
import { KEY } from '../../shared/games/mario-run/keys.js';
import { advance } from '../../shared/games/mario-run/run.js';

/** About as often as a quick person changes keys. */
const TICKS_PER_CHOICE = 6;
const CHOICES = [KEY.right, KEY.right | KEY.jump, 0, KEY.jump, KEY.left];
const MAX_TRIES_PER_TILE = 500;

/**
 * A scripted player: searches for keys that take `start` to `distance` without a hit or a fall.
 * Returns the keys for each stretch of ticks, as `{ tick, keys }`.
 */
export function planRun(start, distance, alsoDown = 0, course = new Course(start.seed)) {
  const seen = new Set();
  const path = [{ world: start, keys: 0, tried: 0 }];
  for (let tries = MAX_TRIES_PER_TILE * distance; tries > 0 && path.length > 0; tries--) {
    const last = path.at(-1);
    if (last.world.distance >= distance) {
      return path
        .slice(1)
        .map(({ world, keys }) => ({ tick: world.tick - TICKS_PER_CHOICE, keys }));
    }
    if (last.tried === CHOICES.length) {
      path.pop();
      continue;
    }
    const keys = CHOICES[last.tried++] | alsoDown;
    const world = unharmed(last.world, keys, course);
    if (!world || seen.has(situation(world))) continue;
    seen.add(situation(world));
    path.push({ world, keys, tried: 0 });
  }
  throw new Error(`Found no way through seed ${start.seed}.`);
}

function unharmed(from, keys, course) {
  const steered = { ...from, queue: [[from.tick, keys]], pausesAt: from.tick + TICKS_PER_CHOICE };
  const { run } = advance(steered, Infinity, course);
  return run.grace === 0 && run.y > 0 ? run : null;
}

function situation({ x, y, vx, vy, keys }) {
  return [x >> 9, y >> 9, vx >> 6, vy >> 7, keys & KEY.jump].join();
}
