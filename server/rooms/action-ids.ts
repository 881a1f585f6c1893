import { ParlourError } from '../../shared/protocol/errors.js';
import type { Act, Sender } from '../../shared/room/commands.js';
import type { Entry, Snapshot } from '../../shared/room/log.js';
import { actorOf } from '../../shared/room/rules.js';
import type { Store } from '../store/store.js';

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

  isLatest(room: Snapshot, by: Sender, id: string): boolean {
    const actor = actorOf(room, by);
    return actor !== null && this.#latest.get(actor) === JSON.stringify(id);
  }

  /** Why no action can follow this one, if none can. Having no seat is refused later. */
  async obstacleAfter(room: Snapshot, by: Sender, id: string): Promise<Error | undefined> {
    const actor = actorOf(room, by);
    if (actor === null) return undefined;
    const seq = await this.store.findAction(room.header.id, actor, JSON.stringify(id));
    return seq === undefined ? new OutOfOrder() : undefined;
  }

  /** The `seq` at which an action that has just failed was stored before. Else the failure stands. */
  async firstAnswer(room: Snapshot, { by, id }: Act, failure: unknown): Promise<number> {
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
