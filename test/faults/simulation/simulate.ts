import { deepStrictEqual as same, ok } from 'node:assert';
import { openDatabase } from '../../../server/store/open.js';
import { Store } from '../../../server/store/store.js';
import { checkLogs } from './checks.js';
import { startStories } from './stories.js';
import { World } from './world.js';

const STORM_MS = 15_000;
const RECOVERY_MS = 60_000;
/** Longer than a quick match's wait for more players and its game, and than a room's idle time. */
const SETTLING_MS = 25_000;
/** Longer than it takes for an absence to be logged. */
const QUIET_MS = 6000;

/** Plays through a storm of faults, lets things settle, and checks the outcome. */
export async function simulate(seed, serverCount, location = ':memory:') {
  const database = await openDatabase(location, 'server');
  const world = new World(seed, database, serverCount);
  try {
    await playThrough(world);
    await checkLogs(world, new Store(database, console));
    return { ...world.counts, answers: world.answers.length, updates: world.sightings.length };
  } catch (error) {
    const cause = world.problems[0] ?? error;
    throw new Error(`SEED=${seed} fails with ${serverCount} server(s): ${cause.message}`, {
      cause: error,
    });
  } finally {
    await database.close();
  }
}

async function playThrough(world) {
  const { clock, problems } = world;
  const { everyone, ended } = startStories(world);
  let over = false;
  ended.catch((error) => problems.push(error)).then(() => (over = true));
  void world.rage();
  await clock.run(STORM_MS);
  world.stormy = false;
  await clock.run(RECOVERY_MS, () => over);
  ok(over, 'The games did not go on after the faults had ended.');

  await clock.run(SETTLING_MS);
  const settled = new Map(world.stored);
  await clock.run(QUIET_MS);
  same(world.stored, settled, 'A log grew although nobody did anything.');
  for (const { visit } of everyone.filter(({ visit }) => visit?.connected)) {
    for (const { room, seat } of visit.followers.values()) {
      world.lastViews.push({ room, seat, lastSeq: settled.get(room.id) });
    }
    visit.close();
  }
  await clock.run(SETTLING_MS);
  ok(
    world.servers.every(({ rooms }) => rooms.loaded.size === 0),
    'An idle room stayed in memory.',
  );
  if (problems.length > 0) throw problems[0];
}
