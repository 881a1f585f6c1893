import type { MarioRace } from '../../../../shared/games/mario-race/game.js';
import { courseOf } from '../../../../shared/games/mario-race/race.js';
import { newRunner } from '../../../../shared/games/mario-race/runner.js';
import type { Course } from '../../../../shared/games/mario-run/course.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { Playhead } from '../mario-run/playhead.js';
import { curtainOf, sight, type Field, type Sighting } from './field.js';
import { Track } from './track.js';

/** Each update has every runner, so only a page of them is held at a time. */
const PAGE_ENTRIES = 1000;

/** A finished race, with every runner at the same tick, however late his inputs came. */
export class RaceReplay extends Playhead implements Field {
  constructor(
    readonly course: Course,
    private readonly tracks: Track[],
    lastTick: number,
  ) {
    super(lastTick);
  }

  look(): Sighting[] {
    return this.tracks.map((track, seat) => sight(seat, track, this.tick));
  }
}

export async function readReplay(
  room: Pick<LiveRoom<MarioRace>, 'state' | 'seq' | 'history'>,
): Promise<RaceReplay> {
  const course = courseOf(room.state);
  const tracks = room.state.runners.map(() => new Track(course, newRunner(course)));
  for (let after = -1; after < room.seq; after += PAGE_ENTRIES) {
    for (const { state } of await room.history(after, { limit: PAGE_ENTRIES })) {
      for (const [seat, track] of tracks.entries()) {
        const runner = state.runners[seat];
        if (runner && !track.endsWith(runner)) track.add(runner);
      }
    }
  }
  return new RaceReplay(course, tracks, curtainOf(room.state));
}
