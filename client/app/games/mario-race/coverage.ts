import type { Course } from '../../../../shared/games/mario-run/course.js';
import type { Run } from '../../../../shared/games/mario-run/run.js';
import { TILE } from '../../../../shared/games/mario-run/units.js';
import type { Reel } from '../mario-run/film.js';
import type { Field, Sighting } from './field.js';

/** The camera stays this long with a runner who has finished. */
const LINGER_TICKS = 120;
/** A smaller lead does not win the camera, or it would flit between two who are level. */
const CLEAR_LEAD = 3 * TILE;

const isWorthWatching = ({ left, time, tick, track }: Sighting): boolean =>
  !left && (time === undefined || tick < track.latest.tick + LINGER_TICKS);

const furthestOf = (runners: Sighting[]): Sighting =>
  runners.reduce((best, each) => (each.run.x > best.run.x ? each : best));

/** Shows a field through one runner: whoever is picked, or else one's own, or else the leader. */
export class Coverage implements Reel {
  readonly course: Course;
  picked: number | null = null;
  runners: Sighting[];
  followed: Sighting;

  constructor(
    readonly field: Field,
    private readonly ownSeat: number | null,
  ) {
    this.course = field.course;
    this.runners = field.look();
    this.followed = furthestOf(this.runners);
    this.followed = this.#choose();
  }

  roll(elapsedMs: number): number {
    this.field.roll(elapsedMs);
    this.runners = this.field.look();
    this.followed = this.#choose();
    return this.followed.tick;
  }

  stateFor(tick: number): Run {
    return this.followed.track.stateFor(tick);
  }

  #choose(): Sighting {
    const racing = this.runners.filter(isWorthWatching);
    const wanted =
      this.runners.find(({ seat }) => seat === this.picked) ??
      racing.find(({ seat }) => seat === this.ownSeat);
    if (wanted) return wanted;
    const candidates = racing.length > 0 ? racing : this.runners;
    const leader = furthestOf(candidates);
    const current = candidates.find(({ seat }) => seat === this.followed.seat);
    return current && leader.run.x - current.run.x < CLEAR_LEAD ? current : leader;
  }
}
