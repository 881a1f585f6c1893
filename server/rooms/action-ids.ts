import { ParlourError } from '../../shared/protocol/errors.js';
import type { Act, Command } from '../../shared/room/commands.js';
import type { Entry, Snapshot } from '../../shared/room/log.js';
import { actorOf } from '../../shared/room/rules.js';
import type { Store } from '../store/store.js';
import type { Job } from './jobs.js';

/** The action that this one follows is not stored. That is no fault of the server's. */
export class OutOfOrder extends ParlourError {
  constructor() {
    super(
      'UNAVAILABLE',
      'The action that this one follows is not stored. Send them again in order.',
    );
  }
}

/** A write was turned down although the log has not moved: its action's id is already there. */
export class Collision extends ParlourError {
  constructor() {
    super('UNAVAILABLE', 'The room could not store this. Try again.');
  }
}

/** Which of a room's actions are stored. The store's unique key has the last word. */
export class ActionIds {
  /** By actor, as far as this server has seen. It spares most checks a query. */
  readonly #latest = new Map<number, string | null>();

  constructor(private readonly store: Store) {}

  note({ actor, actionId }: Entry): void {
    if (actor !== null) this.#latest.set(actor, actionId);
  }

  forget(): void {
    this.#latest.clear();
  }

  /**
   * Finds why an action cannot follow the one that it names, and gives no promise if that one is at
   * hand. Having no seat is refused later.
   */
  searchPredecessor(
    command: Command | null,
    batch: { room: Snapshot; holdsAction(actor: number, actionId: string): boolean },
  ): Promise<Error | undefined> | undefined {
    if (command?.type !== 'act' || command.follows === undefined) return undefined;
    const [actor, id] = [actorOf(batch.room, command.by), JSON.stringify(command.follows)];
    if (actor === null || this.#latest.get(actor) === id || batch.holdsAction(actor, id)) {
      return undefined;
    }
    return this.store
      .findAction(batch.room.header.id, actor, id)
      .then((seq) => (seq === undefined ? new OutOfOrder() : undefined));
  }

  /** A resent action fails, at the unique key or in the game. This gives it its first answer again. */
  searchFirstAnswer(job: Job, room: Snapshot): Promise<void> | undefined {
    const { command, failure, handling } = job;
    if (!failure || command?.type !== 'act' || handling.signal?.aborted) return undefined;
    return this.#firstAnswer(room, command, failure.error).then(
      (seq) => job.succeed(seq),
      (error: unknown) => job.fail(error),
    );
  }

  /** The `seq` at which the action was stored before. Else the failure stands. */
  async #firstAnswer(room: Snapshot, { by, id }: Act, failure: unknown): Promise<number> {
    const actor = actorOf(room, by);
    if (actor === null || isOutage(failure)) throw failure;
    const seq = await this.store.findAction(room.header.id, actor, JSON.stringify(id));
    if (seq === undefined) throw failure;
    return seq;
  }
}

function isOutage(error: unknown): boolean {
  if (error instanceof Collision || error instanceof OutOfOrder) return false;
  return error instanceof ParlourError && error.code === 'UNAVAILABLE';
}
