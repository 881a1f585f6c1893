import { IDLE, type Agenda } from '../../shared/room/agenda.js';
import { toRefusal } from '../app/failures.js';
import { BotDriver, type BotRoom } from './bot-driver.js';
import { RollCaller, type CalledRoom } from './roll-caller.js';
import type { Services } from './services.js';
import { causeOf, Timer } from './timer.js';

type ScheduledRoom = BotRoom & CalledRoom & { readonly id: string; read(): Promise<unknown> };

/** All that a room starts by itself: its wakes, its bots' moves and its roll calls. */
export class Schedule {
  #agenda = IDLE;
  /** The server that wrote the last entry runs the timer and the bots. The others wait a moment. */
  #onDuty = false;
  /** The log may have what this server lacks. */
  #inDoubt = false;
  readonly #timer: Timer;
  readonly #bots: BotDriver;
  readonly #rollCaller: RollCaller;

  constructor(
    private readonly room: ScheduledRoom,
    private readonly services: Services,
  ) {
    this.#timer = new Timer(services.time, () => void this.#ring());
    this.#bots = new BotDriver(room, services);
    this.#rollCaller = new RollCaller(room, services);
  }

  get busy(): boolean {
    return this.#timer.near || this.#bots.busy || this.#rollCaller.busy;
  }

  /** A wake has failed, and is not tried again yet. */
  get resting(): boolean {
    return this.#timer.resting;
  }

  follow(agenda: Agenda, onDuty = this.#onDuty): void {
    const staysIdle = agenda === IDLE && this.#agenda === IDLE;
    this.#agenda = agenda;
    this.#onDuty = onDuty;
    if (staysIdle && !this.#inDoubt) return;
    this.#timer.forgive();
    this.#setTimer();
    this.#bots.follow(agenda.botsToMove, onDuty || this.services.peers.lagMs === 0);
  }

  followAttendance(): void {
    this.#rollCaller.follow();
  }

  /** For when the entry that they are thinking about is no longer in the log. */
  dismissBots(): void {
    this.#bots.follow([], false);
  }

  /** Has the room read its log, and keep trying until that works. */
  doubt(): void {
    this.#inDoubt = true;
    this.#setTimer();
  }

  backOff(error: unknown): void {
    this.#timer.backOff(causeOf(toRefusal(error, this.services.log, this.room.id)));
  }

  stop(): void {
    this.#timer.stop();
    this.#bots.stop();
    this.#rollCaller.stop();
  }

  #setTimer(): void {
    const lagMs = this.#onDuty ? 0 : this.services.peers.lagMs;
    this.#timer.set(this.#inDoubt ? 0 : (this.#agenda.timed?.dueAt ?? Infinity) + lagMs);
  }

  async #ring(): Promise<void> {
    this.#inDoubt = false;
    try {
      await this.room.read();
    } catch (error) {
      this.#inDoubt = true;
      this.backOff(error);
    }
    this.#setTimer();
  }
}
