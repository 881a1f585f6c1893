import { randomUUID } from 'node:crypto';
import type { ParlourError } from '../../shared/protocol/errors.js';
import { toRefusal } from '../app/failures.js';
import { play } from './moves.js';
import type { Room } from './room.js';
import type { Cancel } from './time.js';
import { viewState } from './views.js';

/** A timer further off than this is left to the sweep, and the room may leave memory. */
const NEAR_MS = 30_000;
const THINKING_MS = 700;
const RETRY = { firstMs: 50, outageMs: 1000, faultMs: 60_000 };

/** Rings when a room has work of its own: a wake, a bot's move, or another try after a failure. */
export class Alarm {
  #cancel: Cancel | null = null;
  #ringsAt = Infinity;
  #writtenHere = false;
  #failures = 0;
  #restUntil = 0;
  #mustReread = false;
  #thinking = false;
  #stopped = false;

  constructor(private readonly room: Room) {}

  /** Whether the room has to stay in memory. */
  get near(): boolean {
    return this.#thinking || this.resting || this.#ringsAt - this.#now < NEAR_MS;
  }

  /** The room's own work has just failed, and is not to be tried again yet. */
  get resting(): boolean {
    return this.#now < this.#restUntil;
  }

  /** Follows a new entry. The server that wrote it is on duty, and the others wait a moment. */
  set(writtenHere: boolean): void {
    this.#writtenHere = writtenHere;
    this.#failures = 0;
    this.#restUntil = 0;
    this.#arm();
  }

  /** Has the room read its log again, and keep trying until that works. */
  reread(): void {
    this.#mustReread = true;
    this.#arm();
  }

  backOff(failure: ParlourError): void {
    const passing = failure.code === 'UNAVAILABLE' || failure.code === 'RATE_LIMITED';
    const restMs = passing
      ? Math.min(RETRY.firstMs * 2 ** this.#failures, RETRY.outageMs)
      : Math.min(RETRY.outageMs * 2 ** this.#failures, RETRY.faultMs);
    this.#failures++;
    this.#restUntil = this.#now + restMs;
    this.#arm();
  }

  stop(): void {
    this.#stopped = true;
    this.#arm();
  }

  get #now(): number {
    return this.room.services.time.now();
  }

  get #botDueAt(): number {
    const { table, services, full } = this.room;
    if (table.botSeat === null || this.#thinking || full) return Infinity;
    const leftToOthers = !this.#writtenHere && services.peers.lagMs > 0;
    return table.head.at + (leftToOthers ? THINKING_MS : 0);
  }

  #arm(): void {
    const { table, services, full } = this.room;
    const lagMs = this.#writtenHere ? 0 : services.peers.lagMs;
    const wakeAt = table.wakeAt === null || full ? Infinity : table.wakeAt + lagMs;
    const dueAt = this.#mustReread ? 0 : Math.min(wakeAt, this.#botDueAt);
    const ringsAt = this.#stopped ? Infinity : Math.max(dueAt, this.#restUntil);
    if (ringsAt === this.#ringsAt) return;
    this.#cancel?.();
    this.#cancel = null;
    this.#ringsAt = ringsAt;
    if (ringsAt === Infinity) return;
    // Long waits go in steps, which also follows a system clock that was set forward.
    const waitMs = Math.min(ringsAt - this.#now, NEAR_MS);
    this.#cancel = services.time.after(waitMs, () => void this.#ring());
  }

  async #ring(): Promise<void> {
    const early = this.#now < this.#ringsAt;
    this.#ringsAt = Infinity;
    if (!early) {
      this.#mustReread = false;
      try {
        await this.room.refresh();
        if (!this.#stopped && !this.resting && this.#botDueAt <= this.#now) void this.#think();
      } catch (error) {
        this.#mustReread = true;
        this.#fail(error);
      }
    }
    this.#arm();
  }

  /** Thinks outside the queue, so that the room is never held up. A late move is thrown away. */
  async #think(): Promise<void> {
    const { room } = this;
    const { game, head, summary, botSeat: seat } = room.table;
    const level = seat !== null && summary.seats[seat]?.bot;
    if (seat === null || !level) return;
    this.#thinking = true;
    try {
      const view = viewState(game, head, seat);
      const action = await room.services.bots.choose(game.id, { view, seat, level });
      const move = { id: randomUUID(), action };
      await room.queue.run('server', () =>
        room.change((table, now) =>
          table.head.state === head.state && table.botSeat === seat
            ? play(table, seat, move, now)
            : null,
        ),
      );
    } catch (error) {
      if (!this.#stopped) {
        const { code, message } = this.#fail(error);
        if (code === 'BAD_REQUEST' || code === 'ILLEGAL_ACTION' || code === 'NOT_YOUR_TURN') {
          room.services.log.error(
            { roomId: room.id, cause: message },
            'A bot’s action was refused',
          );
        }
      }
    }
    this.#thinking = false;
    this.#arm();
  }

  #fail(error: unknown): ParlourError {
    const failure = toRefusal(error, this.room.services.log, this.room.id);
    this.backOff(failure);
    return failure;
  }
}
