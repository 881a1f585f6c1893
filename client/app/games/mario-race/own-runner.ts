import type { MarioRace } from '../../../../shared/games/mario-race/game.js';
import { HOLD_TICKS, isRunning, steer } from '../../../../shared/games/mario-race/runner.js';
import { unpackKeys } from '../../../../shared/games/mario-run/keys.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { runAt } from '../mario-run/film.js';
import { Steering } from '../mario-run/steering.js';
import type { Track } from './track.js';

/** Keys that stay down are named again this often: before they are let go, or a restart is over. */
const REPEAT_TICKS = 30;

export type Room = Pick<LiveRoom<MarioRace>, 'state' | 'status' | 'seat' | 'seq' | 'now' | 'act'>;

/** This page's runner. Each input is played here by the rules at once, and waits for no answer. */
export class OwnRunner {
  /** The first tick whose keys are still open. */
  #tick = 0;
  #steering: Steering | null = null;
  #held = 0;
  #sent = 0;
  #unanswered = 0;
  #answeredSeq = 0;
  #refused = false;

  constructor(
    private readonly room: Room,
    readonly seat: number,
    readonly track: Track,
    private readonly onError: (error: unknown) => void,
  ) {}

  get playing(): boolean {
    return this.room.status === 'playing' && isRunning(this.track.latest);
  }

  hold(keys: number): void {
    if (keys !== this.#held) this.#steering?.hold(keys);
    this.#held = keys;
  }

  playTo(tick: number): void {
    if (!this.playing) return;
    if (tick > 0) this.#runTo(tick);
    else if (this.#held !== this.#sent) this.#send(0, this.#held);
  }

  /** The server has the last word. It differs after a refusal, a late finish or another tab's input. */
  reconcile(): void {
    const runner = this.room.state.runners[this.seat];
    const isCurrent = this.#unanswered === 0 && this.room.seq >= this.#answeredSeq;
    if (runner && isCurrent && !this.track.endsWith(runner)) this.track.add(runner);
  }

  #runTo(tick: number): void {
    // Through a longer sleep of the page, he did just what the server takes him to have done.
    if (!this.#steering || tick - this.#tick > HOLD_TICKS) {
      this.#tick = Math.floor(tick);
      this.#steering = new Steering(runAt(this.track, this.#tick), this.#held);
    }
    this.#tick = Math.max(this.#tick, this.track.latest.tick);
    for (; this.#tick < tick && isRunning(this.track.latest); this.#tick++) {
      const world = runAt(this.track, this.#tick);
      const keys = this.#steering.next(world);
      const isStale = keys !== 0 && this.#tick - this.track.latest.tick >= REPEAT_TICKS;
      const isHome = world.distance >= this.track.course.length;
      if (keys !== this.#sent || isStale || isHome) this.#send(this.#tick, keys);
    }
  }

  #send(tick: number, keys: number): void {
    const { track, room } = this;
    track.add(steer(track.latest, tick, keys, track.course));
    this.#sent = keys;
    this.#unanswered++;
    room
      .act({ type: 'input', tick, ...unpackKeys(keys) })
      .then((seq) => ([this.#answeredSeq, this.#refused] = [seq, false]))
      .catch((error: unknown) => {
        // Another tab may have been first to say that he is home.
        const matters =
          room.status === 'playing' && room.state.runners[this.seat]?.time === undefined;
        if (matters && !this.#refused) this.onError(error);
        this.#refused = true;
      })
      .finally(() => {
        this.#unanswered--;
        this.reconcile();
      });
  }
}
