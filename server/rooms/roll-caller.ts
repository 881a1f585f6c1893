import { isFull } from '../../shared/room/agenda.js';
import type { Attendance, Command } from '../../shared/room/commands.js';
import type { Snapshot } from '../../shared/room/log.js';
import { nextNotice } from '../../shared/room/roll-call.js';
import { toRefusal } from '../app/failures.js';
import type { Services } from './services.js';
import { causeOf, Timer } from './timer.js';

export interface CalledRoom {
  readonly snapshot: Snapshot;
  readonly audience: { roster: Attendance };
  submit(command: Command): Promise<number>;
}

/** Says when it is time for a room to write down who has come or gone. */
export class RollCaller {
  readonly #timer: Timer;

  constructor(
    private readonly room: CalledRoom,
    private readonly services: Pick<Services, 'time' | 'log' | 'limits'>,
  ) {
    this.#timer = new Timer(services.time, () => void this.#call());
  }

  get busy(): boolean {
    return this.#timer.near;
  }

  /** Follows a change of the attendance, or of the room's seats, status or clock. */
  follow(): void {
    const { snapshot, audience } = this.room;
    const full = isFull(snapshot, this.services.limits.bytesPerLog);
    this.#timer.set(full ? Infinity : (nextNotice(snapshot, audience.roster)?.dueAt ?? Infinity));
  }

  stop(): void {
    this.#timer.stop();
  }

  async #call(): Promise<void> {
    try {
      await this.room.submit({ type: 'roll-call' });
      this.#timer.forgive();
    } catch (error) {
      this.#timer.backOff(
        causeOf(toRefusal(error, this.services.log, this.room.snapshot.header.id)),
      );
    }
    this.follow();
  }
}
