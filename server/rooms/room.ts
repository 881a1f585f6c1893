import { ParlourError } from '../../shared/protocol/errors.js';
import { toRefusal } from '../app/failures.js';
import type { Entry } from '../store/records.js';
import { Alarm } from './alarm.js';
import { Audience } from './audience.js';
import type { JsonWarnings } from './json-warnings.js';
import { dueWake } from './moves.js';
import { Queue } from './queue.js';
import type { Services } from './services.js';
import { advance, toEntry, type Draft, type Table } from './table.js';
import { prepareUpdates } from './views.js';

const PAGE = 500;

/** Gives the entry to store or `null` for none, or throws a refusal. It may be asked again. */
export type Decide = (table: Table, now: number) => Draft | null;

/** The write was turned down although the log has not moved: its action's id is already there. */
export class Collision extends ParlourError {
  constructor() {
    super('UNAVAILABLE', 'The room could not store this. Try again.');
  }
}

export interface Keeper {
  readonly jsonWarnings: JsonWarnings;
  adopt(table: Table): void;
  forget(room: Room): void;
}

/** A server's copy of a room, and the one loop through which it changes. */
export class Room {
  readonly audience: Audience;
  readonly queue: Queue;
  readonly alarm: Alarm;
  /** By actor, as far as this copy has seen. It spares most checks of `follows` a query. */
  readonly latestActionIds = new Map<number, string | null>();
  usedAt: number;
  #table: Table;
  #nextRefresh: Promise<void> | null = null;
  readonly #unfollow: () => void;

  constructor(
    table: Table,
    readonly services: Services,
    private readonly keeper: Keeper,
  ) {
    this.#table = table;
    this.usedAt = services.time.now();
    this.audience = new Audience(this.id, table.summary.seats, services);
    this.queue = new Queue(services.limits.queuedPerSeat);
    this.alarm = new Alarm(this);
    this.#unfollow = services.peers.follow(this.id, {
      entry: (entry) => this.#hear(entry),
      occupancy: (elsewhere) => this.audience.setElsewhere(elsewhere),
    });
  }

  get id(): string {
    return this.#table.header.id;
  }

  get table(): Table {
    return this.#table;
  }

  /** A full log takes no more entries, and its timers stop. */
  get full(): boolean {
    return this.#table.head.seq + 1 >= this.services.limits.entriesPerRoom;
  }

  /** The rest of the log is kept for the game itself. */
  get halfFull(): boolean {
    return this.#table.head.seq >= this.services.limits.entriesPerRoom / 2;
  }

  /**
   * Stores the due wakes and then the decision, and gives the resulting `seq`. Call it only from a
   * task of the queue. This copy may be behind the log, so a decision that stores nothing stands
   * only once the copy is known to be current.
   */
  async change(decide: Decide): Promise<number> {
    const arrivedAt = this.services.time.now();
    for (let current = false; ; current = true) {
      const now = Math.max(arrivedAt, this.#table.head.at);
      const wake = this.full ? null : dueWake(this.#table, now);
      let draft: Draft | null = null;
      try {
        draft = wake ?? decide(this.#table, now);
      } catch (refusal) {
        if (current) throw refusal;
      }

      if (!draft) {
        if (current) return this.#table.head.seq;
        await this.#catchUp();
      } else if (await this.#commit(draft)) {
        if (!wake) return this.#table.head.seq;
      } else if (!(await this.#catchUp())) {
        throw new Collision();
      }
    }
  }

  /** Brings this copy up to date. Readers share one task, so a crowd costs the players nothing. */
  refresh(): Promise<void> {
    return (this.#nextRefresh ??= this.queue.run('server', async () => {
      this.#nextRefresh = null;
      try {
        if (this.alarm.resting) await this.#catchUp();
        else await this.change(() => null);
      } catch (error) {
        // A timer that throws or cannot be stored does not keep anyone from reading the room.
        this.alarm.backOff(toRefusal(error, this.services.log, this.id));
        await this.#catchUp();
      }
    }));
  }

  close(): void {
    this.alarm.stop();
    this.audience.close();
    this.#unfollow();
  }

  async #commit(draft: Draft): Promise<boolean> {
    const { commits, peers, limits } = this.services;
    if (this.full) {
      const message = `This room is full: it holds at most ${limits.entriesPerRoom} entries.`;
      throw new ParlourError('RATE_LIMITED', message);
    }
    const before = this.#table;
    const entry = toEntry(before.game, this.id, before.head.seq + 1, draft);
    this.keeper.jsonWarnings.check(before.game, draft);
    const after = advance(before, entry, draft.state);
    const updates = prepareUpdates(after.game, entry, after.summary.seats);
    let summary = after.summary === before.summary ? null : after.summary;
    if (entry.seq + 1 >= limits.entriesPerRoom) summary = { ...after.summary, dueAt: null };
    try {
      if (!(await commits.write({ append: { entry, summary }, create: draft.successor })))
        return false;
    } catch (error) {
      // The write may have gone through all the same.
      this.alarm.reread();
      throw error;
    }
    if (draft.successor) this.keeper.adopt(draft.successor);
    this.#take(after, updates, true);
    peers.publish(entry);
    return true;
  }

  /** Takes the entries that this copy lacks, and says whether there were any. */
  async #catchUp(): Promise<boolean> {
    const from = this.#table.head.seq;
    for (let more = true; more;) {
      const [head, ...newer] = await this.services.store.entries(
        this.id,
        this.#table.head.seq,
        PAGE,
      );
      if (!head) {
        this.keeper.forget(this);
        throw new ParlourError('NOT_FOUND', 'This room has been deleted.');
      }
      for (const entry of newer) this.#takeStored(entry);
      more = newer.length === PAGE - 1;
    }
    return this.#table.head.seq > from;
  }

  #hear(entry: Entry): void {
    const heard = this.queue.run('hints', async () => {
      const next = this.#table.head.seq + 1;
      if (entry.seq === next) this.#takeStored(entry);
      else if (entry.seq > next) await this.#catchUp();
    });
    // The poll finds whatever a lost hint would have told.
    heard.catch((error: unknown) => toRefusal(error, this.services.log, this.id));
  }

  #takeStored(entry: Entry): void {
    const table = advance(this.#table, entry);
    this.#take(table, prepareUpdates(table.game, entry, table.summary.seats), false);
  }

  #take(table: Table, updates: ReturnType<typeof prepareUpdates>, writtenHere: boolean): void {
    this.#table = table;
    const { actor, actionId, seats } = table.head;
    if (actor !== null) this.latestActionIds.set(actor, actionId);
    if (seats) this.audience.setSeats(seats);
    this.audience.tell(updates);
    this.alarm.set(writtenHere);
  }
}
