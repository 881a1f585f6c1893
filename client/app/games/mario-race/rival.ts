import type { Runner } from '../../../../shared/games/mario-race/runner.js';
import { clamp, TILE, type Point } from '../../../../shared/games/mario-run/units.js';
import type { World } from '../../../../shared/games/mario-run/world.js';
import { heroAt } from '../mario-run/draw/hero.js';
import { sight, type Sighting } from './field.js';
import { keepPace } from './pace.js';
import type { Track } from './track.js';

/** How far behind the race's clock a rival is shown, in ticks. */
const LAG = { atFirst: 8, spare: 2, most: 20, learntFromOne: 0.2, forViewer: 24 };
/** The lag grows over so many tiles from the start, and is gone this far before the finish. */
const LEVEL = { overTiles: 24, beforeFinish: 6 };
const GLIDE = { ms: 120, furthest: 5 * TILE };

/**
 * Someone else's runner. He is shown as late as his inputs arrive, so that they are known in time.
 * Past the last one he runs on with the same keys, and glides over if that proves wrong.
 */
export class Rival {
  #tick: number;
  #lag = LAG.atFirst;
  /** From where he is to where he is drawn. */
  #error: Point = { x: 0, y: 0 };

  constructor(
    private readonly seat: number,
    private readonly track: Track,
    /** A viewer races nobody, and so can wait until a wrong guess is very rare. */
    private readonly forViewer: boolean,
    raceTick: number,
  ) {
    this.#tick = raceTick - this.#wantedLag();
  }

  hear(runner: Runner, raceTick: number): void {
    if (this.track.endsWith(runner)) return;
    const lateness = clamp(raceTick - runner.tick + LAG.spare, 0, LAG.most);
    if (raceTick > 0) this.#lag += (lateness - this.#lag) * LAG.learntFromOne;

    const drawn = heroAt(this.look());
    this.track.add(runner);
    const real = heroAt(sight(this.seat, this.track, this.#tick));
    const [x, y] = [drawn.x - real.x, drawn.y - real.y];
    this.#error = Math.hypot(x, y) > GLIDE.furthest ? { x: 0, y: 0 } : { x, y };
  }

  roll(elapsedMs: number, raceTick: number, curtain: number): void {
    this.#tick = Math.min(keepPace(this.#tick, elapsedMs, raceTick - this.#wantedLag()), curtain);
    const share = Math.exp(-elapsedMs / GLIDE.ms);
    this.#error = { x: this.#error.x * share, y: this.#error.y * share };
  }

  look(): Sighting {
    const real = sight(this.seat, this.track, this.#tick);
    const { x, y } = this.#error;
    const moved = (world: World): World => ({ ...world, x: world.x + x, y: world.y + y });
    return { ...real, before: moved(real.before), run: moved(real.run) };
  }

  /** A lag would show each runner winning a close race. At both ends a wrong guess is harmless. */
  #wantedLag(): number {
    if (this.forViewer) return LAG.forViewer;
    const { latest, course } = this.track;
    const toEnd = Math.min(latest.distance, course.length - LEVEL.beforeFinish - latest.distance);
    return this.#lag * clamp(toEnd / LEVEL.overTiles, 0, 1);
  }
}
