import { ParlourError } from '../../shared/protocol/errors.js';
import { Queue } from '../../shared/queue.js';
import { agendaOf, IDLE } from '../../shared/room/agenda.js';
import type { Command, Decision } from '../../shared/room/commands.js';
import { advance, restore, type Entry, type Snapshot } from '../../shared/room/log.js';
import { Updates } from '../../shared/room/updates.js';
import { Views } from '../../shared/room/views.js';
import { toRefusal } from '../app/failures.js';
import { summarise, type Append, type Summary } from '../store/records.js';
import { ActionIds } from './action-ids.js';
import { Announcement } from './announcement.js';
import { Audience } from './audience.js';
import type { Position, Proposal } from './batch.js';
import { BotDriver } from './bot-driver.js';
import type { Handling } from './job.js';
import type { JsonWarnings } from './json-warnings.js';
import type { Reports } from './reports.js';
import { RollCaller } from './roll-caller.js';
import type { Services, Urgency } from './services.js';
import { causeOf, Timer } from './timer.js';
import { Writer } from './writer.js';

const ENTRIES_PER_READ = 500;
const UNLOADED = new ParlourError('UNAVAILABLE', 'The server has let go of this room. Try again.');

export interface Keeper {
  readonly jsonWarnings: JsonWarnings;
  readonly reports?: Reports;
  adopt(created: Decision): void;
  forget(room: Room): void;
}

/** A server's copy of a room. It follows the log, and its writer adds to that. */
export class Room {
  readonly audience: Audience;
  usedAt: number;
  #position: Position;
  /** The server that wrote the last entry runs the timer and the bots. The others wait a moment. */
  #onDuty: boolean;
  /** The log may have what this copy lacks. */
  #inDoubt = false;
  /** Why it takes no more work. */
  #closed: ParlourError | null = null;
  #nextLook: Promise<unknown> | null = null;
  readonly #queue = new Queue();
  readonly #writer: Writer;
  readonly #timer: Timer;
  readonly #bots: BotDriver;
  readonly #rollCaller: RollCaller;
  readonly #actionIds: ActionIds;
  readonly #unfollow: () => void;

  /** A room that was loaded comes with the summary that the store has. */
  constructor(
    from: Decision & { summary?: Summary },
    readonly services: Services,
    private readonly keeper: Keeper,
  ) {
    const { time, peers, store } = services;
    this.#position = this.#positionAt(new Views(from.room), from);
    this.#onDuty = !from.summary;
    this.usedAt = time.now();
    this.#rollCaller = new RollCaller(this, services);
    this.audience = new Audience(this.#position.views, services, () => this.#rollCaller.follow());
    this.#timer = new Timer(time, () => void this.#ring());
    this.#bots = new BotDriver(this, services);
    this.#actionIds = new ActionIds(store);
    this.#writer = new Writer(services, {
      audience: this.audience,
      actionIds: this.#actionIds,
      jsonWarnings: keeper.jsonWarnings,
      queue: this.#queue,
      position: () => this.#position,
      commit: (proposals) => this.#commit(proposals),
      accept: (stored) => this.#accept(stored),
      catchUp: () => this.#catchUp(),
    });
    this.#unfollow = peers.follow(this.id, {
      append: (append) => this.#hear(append),
      occupancy: (elsewhere) => this.audience.setElsewhere(elsewhere),
      signal: (json) => this.audience.signal(json),
    });
    this.#schedule();
  }

  get id(): string {
    return this.snapshot.header.id;
  }

  /** The room as this server last knew it. `read` gives what is true now. */
  get snapshot(): Snapshot {
    return this.#position.views.room;
  }

  get dueAt(): number {
    return this.#position.summary.dueAt ?? Infinity;
  }

  get urgency(): Urgency {
    return this.audience.roster.urgency;
  }

  /** Whether it has to stay in memory. */
  get busy(): boolean {
    const working = this.#timer.near || this.#bots.busy || this.#rollCaller.busy;
    return this.audience.size > 0 || this.#queue.length > 0 || working;
  }

  /**
   * The one way to change a room. Gives the `seq` after the command, which for an action whose id
   * was stored before is its first answer again.
   */
  submit(command: Command, handling: Handling = {}): Promise<number> {
    return this.#writer.submit(command, handling);
  }

  /** Brings this copy up to date, with the wakes that are due. `onDone` runs before any later command. */
  async read(onDone?: () => void): Promise<Snapshot> {
    try {
      await (this.#timer.resting ? this.#look() : this.#writer.submit(null, {}));
    } catch (error) {
      // A wake that throws or cannot be stored does not keep anyone from reading the room.
      if (!this.#timer.resting) this.#backOff(error);
      await this.#look();
    }
    onDone?.();
    return this.snapshot;
  }

  /** Has the room compare itself with its log, and keep trying until that works. */
  doubt(): void {
    this.#inDoubt = true;
    this.#setTimer();
  }

  /** Starts nothing more by itself, and finishes what was begun. */
  async drain(): Promise<void> {
    this.#timer.stop();
    this.#bots.stop();
    this.#rollCaller.stop();
    await this.#queue.drained();
  }

  close(): void {
    this.#closed ??= UNLOADED;
    void this.drain();
    this.audience.close();
    this.#unfollow();
  }

  async #commit(proposals: Proposal[]): Promise<number> {
    if (this.#closed) throw this.#closed;
    try {
      return await this.services.commits.write(proposals.map(({ change }) => change));
    } catch (error) {
      // The write may have gone through all the same.
      this.doubt();
      throw error;
    }
  }

  #accept({ views, agenda, summary, change, successor, announcement }: Proposal): void {
    this.services.accounts?.charge(views.room);
    if (successor) {
      this.services.accounts?.charge(successor.room);
      this.keeper.adopt(successor);
    }
    this.#onDuty = true;
    this.#moveTo({ views, agenda, summary });
    this.audience.tell(announcement);
    this.services.peers.publish(change.append);
    if (change.summary?.reportAt) this.keeper.reports?.start(this.id);
  }

  /** Readers share one look at the log, so a crowd costs the players nothing. */
  #look(): Promise<unknown> {
    if (this.#queue.length === 0) return this.#queue.run(() => this.#catchUp());
    return (this.#nextLook ??= this.#queue.run(() => {
      this.#nextLook = null;
      return this.#catchUp();
    }));
  }

  /** Takes what the log has and this copy lacks, and says whether there was any. */
  async #catchUp(): Promise<boolean> {
    if (this.#closed) throw this.#closed;
    const before = this.snapshot;
    for (let more = true; more;) {
      const { seq, tag } = this.snapshot.head;
      const [own, ...newer] = await this.services.store.entries(this.id, seq, ENTRIES_PER_READ);
      if (own?.tag !== tag) return this.#reload();
      for (const entry of newer) this.#takeStored(entry);
      more = newer.length === ENTRIES_PER_READ - 1;
    }
    return this.snapshot !== before;
  }

  /** The log has lost this copy's last entry, as in a failover. */
  async #reload(): Promise<true> {
    const { store, log } = this.services;
    const stored = await store.load(this.id);
    if (!stored) {
      this.#closed = new ParlourError('NOT_FOUND', 'This room has been deleted.');
      this.keeper.forget(this);
      throw this.#closed;
    }
    const { header, head, earlier, summary } = stored;
    const room = restore({ game: this.snapshot.game, header }, head, earlier);
    const position = this.#positionAt(new Views(room), { summary });
    const seqs = { had: this.snapshot.head.seq, has: head.seq };
    log.warn({ roomId: this.id, ...seqs }, 'The database has lost entries of a room');
    this.#actionIds.forget();
    this.#bots.follow([], false);
    this.#moveTo(position);
    this.audience.syncAll(position.views);
    return true;
  }

  #hear({ baseTag, entry }: Append): void {
    // The poll finds whatever a lost hint would have told.
    if (this.#queue.length >= this.services.limits.queuedPerSeat) return;
    const heard = this.#queue.run(async () => {
      const { seq, tag } = this.snapshot.head;
      if (entry.seq === seq + 1 && baseTag === tag) this.#takeStored(entry);
      else if (entry.seq > seq) await this.#catchUp();
    });
    heard.catch((error: unknown) => toRefusal(error, this.services.log, this.id));
  }

  #takeStored(entry: Entry): void {
    const before = this.#position.views;
    const views = new Views(advance(before.room, entry), before);
    const agenda = agendaOf(views, this.services.limits.bytesPerLog);
    const summary = summarise(views.room, agenda, this.#position.summary);
    this.#onDuty = false;
    this.#moveTo({ views, agenda, summary });
    this.audience.tell(new Announcement(new Updates(before, views)));
  }

  #positionAt(views: Views, known: Pick<Decision, 'step'> & { summary?: Summary }): Position {
    const { room } = views;
    const agenda = agendaOf({ room, step: known.step }, this.services.limits.bytesPerLog);
    return { views, agenda, summary: known.summary ?? summarise(room, agenda) };
  }

  #moveTo(position: Position): void {
    const staysIdle = position.agenda === IDLE && this.#position.agenda === IDLE;
    this.#position = position;
    this.#actionIds.note(this.snapshot.head);
    if (staysIdle && !this.#inDoubt) return;
    this.#timer.forgive();
    this.#schedule();
  }

  #schedule(): void {
    this.#setTimer();
    const onDuty = this.#onDuty || this.services.peers.lagMs === 0;
    this.#bots.follow(this.#position.agenda.botsToMove, onDuty);
  }

  #setTimer(): void {
    const lagMs = this.#onDuty ? 0 : this.services.peers.lagMs;
    this.#timer.set(this.#inDoubt ? 0 : (this.#position.agenda.timed?.dueAt ?? Infinity) + lagMs);
  }

  async #ring(): Promise<void> {
    this.#inDoubt = false;
    try {
      await this.read();
    } catch (error) {
      this.#inDoubt = true;
      this.#backOff(error);
    }
    this.#setTimer();
  }

  #backOff(error: unknown): void {
    this.#timer.backOff(causeOf(toRefusal(error, this.services.log, this.id)));
  }
}
