import { Course } from '../../../../shared/games/mario-run/course.js';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { unpackKeys } from '../../../../shared/games/mario-run/keys.js';
import {
  advance,
  HEAD_START_MS,
  isOver,
  receive,
  tickAt,
} from '../../../../shared/games/mario-run/run.js';
import type { Input, Run } from '../../../../shared/games/mario-run/run.js';
import { clamp, msToTicks } from '../../../../shared/games/mario-run/units.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { lastTickOf, lastUpTo, type Reel } from './film.js';

/**
 * How many ticks the picture is ahead of the stored world. Within these bounds it keeps its own
 * steady pace. A player is ahead so that inputs arrive in time, and others are behind so that
 * they have those inputs.
 */
const LEAD = {
  playing: { min: msToTicks(HEAD_START_MS) - 1, max: 50 },
  watching: { min: -18, max: -12 },
};
const REPEAT_MS = 1000;
/** With an input unanswered for this long, more would only arrive stale. */
const STALLED_MS = 1500;
const UNATTENDED_MS = 20_000;
const KEPT_TICKS = 120;

type Room = Pick<LiveRoom<MarioRun>, 'state' | 'connected' | 'now' | 'act'>;

interface Sent {
  input: Input & { tick: number };
  at: number;
}

/** A run as it happens: predicted while this page holds the keys, and followed otherwise. */
export class LiveRun implements Reel {
  readonly course: Course;
  readonly #room: Room;
  readonly #onError: (error: unknown) => void;
  #states: [Run, ...Run[]];
  #unanswered: Sent[] = [];
  #tick: number;
  #playing = false;
  #keys = 0;
  #pressedAt = 0;
  #sentAt = 0;

  constructor(room: Room, onError: (error: unknown) => void) {
    this.course = new Course(room.state.seed);
    this.#room = room;
    this.#onError = onError;
    this.#states = [room.state];
    this.#tick = room.state.tick;
  }

  /** Whether this page holds the keys. */
  get playing(): boolean {
    return this.#playing;
  }

  /** Call it whenever the room changes. */
  update(): void {
    const { state } = this.#room;
    if (state === this.#states.at(-1)) return;
    const [oldest, ...rest] = this.#states.filter(({ tick }) => tick >= state.tick - KEPT_TICKS);
    this.#states = oldest ? [oldest, ...rest, state] : [state];
  }

  roll(elapsedMs: number): number {
    const now = this.#room.now();
    this.#moveOn(elapsedMs);
    if (this.#tick >= lastTickOf(this.#predicted())) this.#playing = false;
    if (this.#keys === 0 && now - this.#pressedAt > UNATTENDED_MS) this.pause();
    if (this.#playing && (now - this.#sentAt >= REPEAT_MS || this.#keysDiffer())) this.#send();
    return this.#tick;
  }

  stateFor(tick: number): Run {
    return tick >= this.#room.state.tick ? this.#predicted() : lastUpTo(this.#states, tick);
  }

  /** A new key starts a paused run. Letting one go does not. */
  hold(keys: number): void {
    const pressed = (keys & ~this.#keys) !== 0;
    const changed = keys !== this.#keys;
    this.#keys = keys;
    this.#pressedAt = this.#room.now();
    if (pressed) this.#play();
    else if (changed && this.#playing) this.#send();
  }

  toggle(): void {
    if (this.#playing) this.pause();
    else this.#play();
  }

  #play(): void {
    if (this.#stalled()) return;
    this.#playing = true;
    this.#pressedAt = this.#room.now();
    this.#send();
  }

  pause(): void {
    if (!this.#playing) return;
    this.#send({ ...unpackKeys(0), pause: true });
    this.#playing = false;
  }

  #stalled(): boolean {
    const waitedMs = this.#room.now() - (this.#unanswered[0]?.at ?? Infinity);
    return !this.#room.connected || waitedMs > STALLED_MS;
  }

  /** A restart lets go of every key, and a stall holds changes back. */
  #keysDiffer(): boolean {
    const { run } = advance(this.#predicted(), this.#tick, this.course);
    return run.queue.length === 0 && run.keys !== this.#keys;
  }

  #moveOn(elapsedMs: number): void {
    const run = this.#predicted();
    const due = tickAt(run, this.#room.now());
    const { min, max } = this.#playing ? LEAD.playing : LEAD.watching;
    const paced = clamp(this.#tick + msToTicks(elapsedMs), due + min, due + max);
    this.#tick = Math.min(Math.max(this.#tick, paced, this.#states[0].tick), lastTickOf(run));
  }

  /** The room's state as it will be once the server has every input sent. */
  #predicted(): Run {
    const { state } = this.#room;
    const heard = state.queue.at(-1)?.[0] ?? -1;
    return this.#unanswered
      .filter(({ input }) => input.tick > heard)
      .reduce((run, { input, at }) => receive(run, input, at), state);
  }

  #send(keys: Input = unpackKeys(this.#keys)): void {
    if (this.#stalled() || isOver(this.#room.state)) return;
    this.#moveOn(0);
    const lastNamed = this.#predicted().queue.at(-1)?.[0] ?? -1;
    const input = { ...keys, tick: Math.max(Math.ceil(this.#tick), lastNamed + 1) };
    const sent = { input, at: this.#room.now() };
    this.#sentAt = sent.at;
    this.#unanswered.push(sent);
    this.#room
      .act({ type: 'input', ...input })
      .catch((error: unknown) => {
        // Inputs are still on their way when the last life goes.
        if (isOver(this.#room.state)) return;
        this.#playing = false;
        this.#onError(error);
      })
      .finally(() => (this.#unanswered = this.#unanswered.filter((other) => other !== sent)));
  }
}
