import type { Race } from '../../../../shared/games/mario-race/race.js';
import { isRunning, steer } from '../../../../shared/games/mario-race/runner.js';
import type { Course } from '../../../../shared/games/mario-run/course.js';
import { poseAt, type Pose } from '../mario-run/film.js';
import type { Track } from './track.js';

/** After the end, everyone has this long to come to a stand. */
const RUN_OUT_TICKS = 60;

/** A runner as one frame shows him. */
export interface Sighting extends Pose {
  seat: number;
  track: Track;
  /** Set once he is seen to have finished. */
  time: number | undefined;
  left: true | undefined;
}

/** All the runners of a race, live or in a replay. */
export interface Field {
  readonly course: Course;
  /** The race's clock, which is negative during the countdown. */
  readonly tick: number;
  roll(elapsedMs: number): void;
  /** By seat. */
  look(): Sighting[];
}

export function sight(seat: number, track: Track, clock: number): Sighting {
  const tick = Math.max(0, clock);
  const pose = poseAt(track, tick);
  const runner = track.runnerAt(tick);
  // Word of his finish may still be on its way, and those behind him must not take his place.
  const isHome = isRunning(runner) && pose.run.distance >= track.course.length;
  const { time, left } = isHome ? steer(runner, pose.run.tick, 0, track.course) : runner;
  return { ...pose, seat, track, time, left };
}

/** The last tick to show of a finished room. One that was closed early has no `lastTick`. */
export const curtainOf = ({ lastTick, runners }: Race): number =>
  (lastTick ?? Math.max(...runners.map(({ tick }) => tick))) + RUN_OUT_TICKS;
