import { copyJson } from '../../../shared/patch/copy.js';
import type { Room, Update } from '../../../shared/protocol/index.js';
import { gameTime } from '../../../shared/room/clock.js';
import { ignore } from '../../sdk/abort.js';
import { Emitter } from '../../sdk/emitter.js';
import { ParlourError, type LiveRoom } from '../../sdk/index.js';
import { changedFields } from '../../sdk/replica.js';
import { overlay } from './overlay.js';

interface Step {
  update: Update;
  room: Room;
}

/** The room after each update, from the game's start to its end. */
function stepsOf(latest: Room, log: Update[]): Step[] {
  // The log brings these in, each at its time.
  let room: Room = { ...latest, next: undefined, result: undefined, clock: undefined };
  const steps: Step[] = [];
  for (const update of log) {
    const { seq, at, status, state } = update;
    room = { ...room, ...changedFields(update), seq, at, status, state };
    if (status !== 'waiting') steps.push({ update, room });
    if (status === 'finished') break;
  }
  return steps;
}

const refuse = (): Promise<never> =>
  Promise.reject(
    new ParlourError('FORBIDDEN', 'This is a replay, so nothing in it can be changed.'),
  );

/** A finished game as a read-only room, which stands at one step at a time. */
export class Replay {
  readonly room: LiveRoom;
  readonly #steps: Step[];
  readonly #changes = new Emitter();
  readonly #updates = new Emitter<Update>();
  #step = 0;
  /** A copy, since a view may change what it is given. */
  #shown: Room;

  /** The `log` is the room's whole history. */
  constructor(live: LiveRoom, log: Update[]) {
    this.#steps = stepsOf(live.snapshot, log);
    this.#shown = copyJson(this.#steps[0]?.room ?? live.snapshot);
    const shown = (): Room => this.#shown;
    this.room = overlay(live, {
      get snapshot() {
        return shown();
      },
      get state() {
        return shown().state;
      },
      get predicted() {
        return shown().state;
      },
      get seq() {
        return shown().seq;
      },
      get status() {
        return shown().status;
      },
      get seats() {
        return shown().seats;
      },
      /** A latecomer only watched at first. */
      get seat() {
        return live.seat !== null && shown().seats[live.seat] ? live.seat : null;
      },
      presence: live.presence,
      connected: true,
      now: () => gameTime(shown(), shown().at),
      onChange: (listener) => this.#changes.on(listener),
      onUpdate: (listener) => this.#updates.on(listener),
      onSignal: () => ignore,
      history(after = -1, { limit = Infinity, ...options } = {}) {
        const upToHere = shown().seq - Math.max(after, -1);
        return live.history(after, { ...options, limit: Math.min(limit, upToHere) });
      },
      signal() {
        // As in a live room, its promise may be ignored.
        const refused = refuse();
        refused.catch(ignore);
        return refused;
      },
      act: refuse,
      sit: refuse,
      remove: refuse,
      start: refuse,
      seatBot: refuse,
      rematch: refuse,
      leave: refuse,
    });
  }

  get step(): number {
    return this.#step;
  }

  get lastStep(): number {
    return Math.max(this.#steps.length - 1, 0);
  }

  /** How long the game took to go on from here, by its own clock. */
  get msToNext(): number {
    const next = this.#steps[this.#step + 1]?.room;
    return next ? gameTime(next, next.at) - this.room.now() : 0;
  }

  /** Only a single step forward has an update. A jump is like a return after a drop. */
  goTo(step: number): void {
    const target = this.#steps[step];
    if (!target) return;
    const follows = step === this.#step + 1;
    this.#step = step;
    this.#shown = copyJson(target.room);
    if (follows) this.#updates.emit(copyJson(target.update));
    this.#changes.emit();
  }
}
