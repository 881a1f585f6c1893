import { ParlourError } from '../../shared/protocol/errors.js';
import { Queue } from '../../shared/queue.js';
import { agendaOf, type Agenda } from '../../shared/room/agenda.js';
import type { Decision } from '../../shared/room/commands.js';
import { advance, restore, type Entry, type Snapshot } from '../../shared/room/log.js';
import { Updates } from '../../shared/room/updates.js';
import { Views } from '../../shared/room/views.js';
import { toRefusal } from '../app/failures.js';
import { summarise, type Append, type Summary } from '../store/records.js';
import { ActionIds } from './action-ids.js';
import { Announcement } from './announcement.js';
import { Audience } from './audience.js';
import type { Schedule } from './schedule.js';
import type { Services } from './services.js';

const ENTRIES_PER_READ = 500;
const UNLOADED = new ParlourError('UNAVAILABLE', 'The server has let go of this room. Try again.');

/** A room that was loaded comes with the summary that the store has. */
export type Origin = Decision & { summary?: Summary };

/** A room at one entry, with all that follows from it. */
export interface Position {
  views: Views;
  agenda: Agenda;
  summary: Summary;
}

/** Keeps a server's copy of a room, its viewers and its schedule in step with the log. */
export class Follower {
  readonly audience: Audience;
  readonly actionIds: ActionIds;
  /** Whatever moves the copy takes its turn here. */
  readonly turns = new Queue();
  #position: Position;
  /** Why it takes no more work. */
  #closed: ParlourError | null = null;
  #nextLook: Promise<unknown> | null = null;
  #unfollow: (() => void) | undefined;

  constructor(
    from: Origin,
    private readonly services: Services,
    private readonly schedule: Schedule,
    private readonly onDeleted: () => void,
  ) {
    this.#position = this.#positionAt(from);
    this.audience = new Audience(this.#position.views, services, () => schedule.followAttendance());
    this.actionIds = new ActionIds(services.store);
  }

  get position(): Position {
    return this.#position;
  }

  get snapshot(): Snapshot {
    return this.#position.views.room;
  }

  /** The schedule hears from it at once, so its room has to be whole by now. */
  start(onDuty: boolean): void {
    this.#unfollow = this.services.peers.follow(this.#id, {
      append: (append) => this.#hear(append),
      occupancy: (elsewhere) => this.audience.setElsewhere(elsewhere),
      signal: (json) => this.audience.signal(json),
    });
    this.schedule.follow(this.#position.agenda, onDuty);
  }

  /** Moves on by an entry that this server has stored. */
  takeOwn({ views, agenda, summary }: Position, announcement: Announcement): void {
    this.#moveTo({ views, agenda, summary }, true);
    this.audience.tell(announcement);
  }

  /** Catches up in a turn of its own. Readers share one, so a crowd costs the players nothing. */
  look(): Promise<unknown> {
    if (this.turns.length === 0) return this.turns.run(() => this.catchUp());
    return (this.#nextLook ??= this.turns.run(() => {
      this.#nextLook = null;
      return this.catchUp();
    }));
  }

  /** Takes what the log has and this copy lacks, and says whether there was any. */
  async catchUp(): Promise<boolean> {
    this.checkOpen();
    const before = this.snapshot;
    for (let more = true; more;) {
      const { seq, tag } = this.snapshot.head;
      const [own, ...newer] = await this.services.store.entries(this.#id, seq, ENTRIES_PER_READ);
      if (own?.tag !== tag) return this.#reload();
      for (const entry of newer) this.#takeOthers(entry);
      more = newer.length === ENTRIES_PER_READ - 1;
    }
    return this.snapshot !== before;
  }

  checkOpen(): void {
    if (this.#closed) throw this.#closed;
  }

  close(): void {
    this.#closed ??= UNLOADED;
    this.audience.close();
    this.#unfollow?.();
  }

  get #id(): string {
    return this.snapshot.header.id;
  }

  /** The log has lost this copy's last entry, as in a failover. */
  async #reload(): Promise<true> {
    const { store, log } = this.services;
    const stored = await store.load(this.#id);
    if (!stored) {
      this.#closed = new ParlourError('NOT_FOUND', 'This room has been deleted.');
      this.onDeleted();
      throw this.#closed;
    }
    const { header, head, earlier, summary } = stored;
    const room = restore({ game: this.snapshot.game, header }, head, earlier);
    const position = this.#positionAt({ room, summary });
    const seqs = { had: this.snapshot.head.seq, has: head.seq };
    log.warn({ roomId: this.#id, ...seqs }, 'The database has lost entries of a room');
    this.actionIds.forget();
    this.schedule.dismissBots();
    this.#moveTo(position);
    this.audience.syncAll(position.views);
    return true;
  }

  #hear({ baseTag, entry }: Append): void {
    // The poll finds whatever a lost hint would have told.
    if (this.turns.length >= this.services.limits.queuedPerSeat) return;
    const heard = this.turns.run(async () => {
      const { seq, tag } = this.snapshot.head;
      if (entry.seq === seq + 1 && baseTag === tag) this.#takeOthers(entry);
      else if (entry.seq > seq) await this.catchUp();
    });
    heard.catch((error: unknown) => toRefusal(error, this.services.log, this.#id));
  }

  #takeOthers(entry: Entry): void {
    const before = this.#position.views;
    const views = new Views(advance(before.room, entry), before);
    const agenda = agendaOf(views, this.services.limits.bytesPerLog);
    const summary = summarise(views.room, agenda, this.#position.summary);
    this.#moveTo({ views, agenda, summary }, false);
    this.audience.tell(new Announcement(new Updates(before, views)));
  }

  #positionAt(from: Origin): Position {
    const agenda = agendaOf(from, this.services.limits.bytesPerLog);
    const summary = from.summary ?? summarise(from.room, agenda);
    return { views: new Views(from.room), agenda, summary };
  }

  #moveTo(position: Position, onDuty?: boolean): void {
    this.#position = position;
    this.actionIds.note(this.snapshot.head);
    this.schedule.follow(position.agenda, onDuty);
  }
}
