import { runOf, type Runner } from '../../../../shared/games/mario-race/runner.js';
import type { Course } from '../../../../shared/games/mario-run/course.js';
import { advance, type Run } from '../../../../shared/games/mario-run/run.js';
import { lastUpTo } from '../mario-run/film.js';

/** A frame looks at no tick further back than this from the last one that it asked for. */
const LOOK_BACK_TICKS = 2;

type Known = Run & Runner;

/** One runner through a race. The physics leads from each input to the next, and beyond the last. */
export class Track {
  #states: [Known, ...Known[]];
  /** Without it, each frame would play all of a silent runner's ticks again. */
  #played: { from: Known; run: Run } | undefined;

  constructor(
    readonly course: Course,
    runner: Runner,
  ) {
    this.#states = [runOf(runner, course)];
  }

  get latest(): Runner {
    return this.runnerAt(Infinity);
  }

  /** Whether this is the runner as the track last heard of him. */
  endsWith({ tick, held, x, time, left }: Runner): boolean {
    const { latest } = this;
    const steersAlike = latest.tick === tick && latest.held === held;
    return steersAlike && latest.x === x && latest.time === time && latest.left === left;
  }

  /** It replaces all that was known from its tick on. */
  add(runner: Runner): void {
    const state = runOf(runner, this.course);
    const kept = this.#states.findLastIndex(({ tick }) => tick < runner.tick) + 1;
    this.#states.splice(kept, Infinity, state);
  }

  /** The runner as of his last input up to a tick. */
  runnerAt(tick: number): Runner {
    return lastUpTo(this.#states, tick);
  }

  stateFor(tick: number): Run {
    const from = lastUpTo(this.#states, tick);
    const played = this.#played;
    const start = played?.from === from && played.run.tick <= tick ? played.run : from;
    const { run } = advance(start, tick - LOOK_BACK_TICKS, this.course);
    this.#played = { from, run };
    return run;
  }
}
