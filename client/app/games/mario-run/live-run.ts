import { Course } from '../../../../shared/games/mario-run/course.js';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { unpackKeys } from '../../../../shared/games/mario-run/keys.js';
import { advance, certainUntil, isOver, isPaused } from '../../../../shared/games/mario-run/run.js';
import type { Run } from '../../../../shared/games/mario-run/run.js';
import type { Stretch } from '../../../../shared/games/mario-run/vouch.js';
import type { LiveRoom } from '../../../sdk/index.js';
import type { Reel } from './film.js';
import { Follower } from './follower.js';
import { Pilot } from './pilot.js';

const COUNT_FROM = 3;
const COUNT_MS = 400;
/** The run stops for an answer that is this much later than the last one was. */
const STALLED_MS = 750;
const SLOWEST_TRIP_MS = 1000;
const UNATTENDED_MS = 20_000;

type Room = Pick<LiveRoom<MarioRun>, 'state' | 'status' | 'connected' | 'act'>;

/** What the run is doing. A number counts down to going on. */
export type Phase = 'moving' | 'paused' | 'cut off' | number;

/** A run as it happens: played here while this page holds the keys, and followed otherwise. */
export class LiveRun implements Reel {
  readonly course: Course;
  readonly #room: Room;
  readonly #onError: (error: unknown) => void;
  readonly #follower: Follower;
  /** It stays after it has stopped, until the server has answered all that it played. */
  #pilot: Pilot | null = null;
  #stoppedAt: number | null = null;
  /** What is left of the player's moment to get ready, if they want to play. */
  #countdownMs: number | null = null;
  #keys = 0;
  /** The time on the stage, so that a page that was itself asleep does not blame the server. */
  #now = 0;
  #pressedAt = 0;
  readonly #unanswered = new Set<{ sentAt: number }>();
  #tripMs = 0;
  #refused = false;

  constructor(room: Room, onError: (error: unknown) => void) {
    this.course = new Course(room.state.seed);
    this.#room = room;
    this.#onError = onError;
    this.#follower = new Follower(room.state);
  }

  /** Whether this page holds the keys, or is about to. */
  get playing(): boolean {
    return this.#pilot?.playing === true || this.#countdownMs !== null;
  }

  get phase(): Phase {
    const { state } = this.#room;
    if (this.#pilot?.playing) return 'moving';
    if (!this.#pilot && !this.#follower.caughtUp) return 'moving';
    if (this.#isCutOff()) return 'cut off';
    if (this.#countdownMs !== null) return Math.max(1, Math.ceil(this.#countdownMs / COUNT_MS));
    return this.#pilot || isPaused(state) || state.pausesAt === this.#stoppedAt
      ? 'paused'
      : 'moving';
  }

  /** Call it whenever the room changes. */
  update(): void {
    this.#follower.add(this.#room.state);
  }

  roll(elapsedMs: number): number {
    this.#now += elapsedMs;
    const unattended = this.#keys === 0 && this.#now - this.#pressedAt > UNATTENDED_MS;
    if (unattended || this.#room.status !== 'playing') this.pause();
    else if (this.#isCutOff()) this.#waitForServer();
    else if (this.#countdownMs !== null) this.#countdownMs -= elapsedMs;
    this.#handBackOnceAnswered();
    this.#takeOverOnceReady();
    return (this.#pilot ?? this.#follower).roll(elapsedMs);
  }

  stateFor(tick: number): Run {
    return (this.#pilot ?? this.#follower).stateFor(tick);
  }

  /** A new key starts a paused run. Letting one go does not. */
  hold(keys: number): void {
    if (keys === this.#keys) return;
    const pressed = (keys & ~this.#keys) !== 0;
    this.#keys = keys;
    this.#pressedAt = this.#now;
    if (this.#pilot?.playing) this.#pilot.hold(keys);
    else if (pressed) this.#play();
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.#play();
  }

  pause(): void {
    this.#countdownMs = null;
    this.#pilot?.stop();
  }

  #play(): void {
    if (this.#room.status !== 'playing' || this.#isCutOff()) return;
    const begun = this.#pilot !== null || this.#room.state.pausesAt > 0;
    this.#countdownMs ??= begun ? COUNT_FROM * COUNT_MS : 0;
    this.#pressedAt = this.#now;
    this.#takeOverOnceReady();
  }

  #isCutOff(): boolean {
    const [oldest] = this.#unanswered;
    const waitedMs = this.#now - (oldest?.sentAt ?? this.#now);
    return !this.#room.connected || waitedMs > this.#tripMs + STALLED_MS;
  }

  /** Only a key that is still down when the server is back sets him going again. */
  #waitForServer(): void {
    this.pause();
    if (this.#keys !== 0) this.#countdownMs = COUNT_FROM * COUNT_MS;
  }

  #handBackOnceAnswered(): void {
    if (!this.#pilot || this.#pilot.playing || this.#unanswered.size > 0) return;
    this.#stoppedAt = this.#pilot.tick;
    this.#follower.skipTo(this.#stoppedAt);
    this.#pilot = null;
  }

  #takeOverOnceReady(): void {
    const { state } = this.#room;
    if (this.#countdownMs === null || this.#countdownMs > 0 || this.#pilot) return;
    // A program's plain inputs are still being played.
    if (certainUntil(state) < state.pausesAt) return;
    this.#countdownMs = null;
    const from = advance(state, state.pausesAt, this.course).run;
    if (isOver(from)) return;
    this.#refused = false;
    const report = (stretch: Stretch): void => void this.#send(stretch);
    this.#pilot = new Pilot({ from, course: this.course, held: this.#keys, report });
  }

  async #send({ keys, ...ticks }: Stretch): Promise<void> {
    const sent = { sentAt: this.#now };
    this.#unanswered.add(sent);
    try {
      await this.#room.act({ type: 'input', ...unpackKeys(keys), ...ticks });
      this.#tripMs = Math.min(this.#now - sent.sentAt, SLOWEST_TRIP_MS);
    } catch (error) {
      // All that was sent behind a refused stretch is refused too.
      if (!this.#refused && this.#room.status === 'playing') this.#onError(error);
      this.#refused = true;
      this.#pilot?.abandon();
    } finally {
      this.#unanswered.delete(sent);
    }
  }
}
