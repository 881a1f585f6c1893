import { courseOf, tickAt } from '../../../../shared/games/mario-race/race.js';
import type { Course } from '../../../../shared/games/mario-run/course.js';
import { curtainOf, sight, type Field, type Sighting } from './field.js';
import { OwnRunner, type Room } from './own-runner.js';
import { keepPace } from './pace.js';
import { Rival } from './rival.js';
import { Track } from './track.js';

/** A race as it happens, on the room's clock. */
export class LiveRace implements Field {
  readonly course: Course;
  readonly own: OwnRunner | undefined;
  readonly #room: Room;
  readonly #rivals = new Map<number, Rival>();
  #tick: number;

  constructor(room: Room, onError: (error: unknown) => void) {
    this.course = courseOf(room.state);
    this.#room = room;
    this.#tick = this.#due();
    for (const [seat, runner] of room.state.runners.entries()) {
      const track = new Track(this.course, runner);
      if (seat === room.seat) this.own = new OwnRunner(room, seat, track, onError);
      else this.#rivals.set(seat, new Rival(seat, track, room.seat === null, this.#tick));
    }
    this.roll(0);
  }

  get tick(): number {
    return this.#tick;
  }

  /** Call it whenever the room changes. */
  update(): void {
    this.own?.reconcile();
    for (const [seat, runner] of this.#room.state.runners.entries()) {
      this.#rivals.get(seat)?.hear(runner, this.#due());
    }
  }

  roll(elapsedMs: number): void {
    const { status, state } = this.#room;
    const curtain = status === 'finished' ? curtainOf(state) : Infinity;
    const due = this.#due();
    this.#tick = Math.min(keepPace(this.#tick, elapsedMs, due), curtain);
    this.own?.playTo(this.#tick);
    for (const rival of this.#rivals.values()) rival.roll(elapsedMs, due, curtain);
  }

  look(): Sighting[] {
    const all = [...this.#rivals.values()].map((rival) => rival.look());
    const { own } = this;
    return own ? all.toSpliced(own.seat, 0, sight(own.seat, own.track, this.#tick)) : all;
  }

  #due(): number {
    return tickAt(this.#room.state, this.#room.now());
  }
}
