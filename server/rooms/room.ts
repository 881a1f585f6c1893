import { ParlourError } from '../../shared/protocol/errors.js';
import type { Circumstances, Command, Decision } from '../../shared/room/commands.js';
import { seatOf } from '../../shared/room/document.js';
import { advance, type Entry, type Snapshot } from '../../shared/room/log.js';
import { agendaOf, decide, dueBy, type Agenda } from '../../shared/room/rules.js';
import { toRefusal } from '../app/failures.js';
import { creationOf, summarise, type Append, type Summary } from '../store/records.js';
import { ActionIds, Collision } from './action-ids.js';
import { Audience, prepareUpdates, type Updates } from './audience.js';
import { BotDriver } from './bot-driver.js';
import type { JsonWarnings } from './json-warnings.js';
import { Queue, type Lane } from './queue.js';
import type { Services, Urgency } from './services.js';
import { causeOf, Timer } from './timer.js';

const ENTRIES_PER_READ = 500;
const UNLOADED = new ParlourError('UNAVAILABLE', 'The server has let go of this room. Try again.');

export interface Keeper {
  readonly jsonWarnings: JsonWarnings;
  adopt(created: Decision): void;
  forget(room: Room): void;
}

interface Handling {
  /** Withdraws the command, until it is written. */
  signal?: AbortSignal;
  /** Runs once it has been carried out, before any other command is. */
  onDone?: () => void;
}

/** A server's copy of a room, and the one loop through which it changes. */
export class Room {
  readonly audience: Audience;
  usedAt: number;
  #snapshot: Snapshot;
  #agenda: Agenda;
  #summary: Summary;
  /** The server that wrote the last entry runs the timer and the bots. The others wait a moment. */
  #onDuty: boolean;
  /** The log may have what this copy lacks. */
  #inDoubt = false;
  /** Why it takes no more work. */
  #closed: ParlourError | null = null;
  #nextRead: Promise<Snapshot> | null = null;
  readonly #queue: Queue;
  readonly #timer: Timer;
  readonly #bots: BotDriver;
  readonly #actionIds: ActionIds;
  readonly #unfollow: () => void;

  /** A room that was loaded comes with the summary that the store has. */
  constructor(
    from: Decision & { summary?: Summary },
    readonly services: Services,
    private readonly keeper: Keeper,
  ) {
    const { time, peers, limits, store } = services;
    this.#snapshot = from.room;
    this.#agenda = agendaOf(from, limits.entriesPerRoom);
    this.#summary = from.summary ?? summarise(from.room, this.#agenda);
    this.#onDuty = !from.summary;
    this.usedAt = time.now();
    this.audience = new Audience(this.id, from.room.document.seats, services);
    this.#queue = new Queue(limits.queuedPerSeat);
    this.#timer = new Timer(time, () => void this.#ring());
    this.#bots = new BotDriver(this, services);
    this.#actionIds = new ActionIds(store);
    this.#unfollow = peers.follow(this.id, {
      append: (append) => this.#hear(append),
      occupancy: (elsewhere) => this.audience.setElsewhere(elsewhere),
    });
    this.#schedule();
  }

  get id(): string {
    return this.#snapshot.header.id;
  }

  /** The room as this server last knew it. `read` gives what is true now. */
  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  get dueAt(): number {
    return this.#summary.dueAt ?? Infinity;
  }

  get urgency(): Urgency {
    return this.audience.urgency;
  }

  /** Whether it has to stay in memory. */
  get busy(): boolean {
    return this.audience.size > 0 || !this.#queue.idle || this.#timer.near || this.#bots.busy;
  }

  /**
   * The one way to change a room. Gives the `seq` after the command, which for an action whose id
   * was stored before is its first answer again.
   */
  submit(command: Command, { signal, onDone }: Handling = {}): Promise<number> {
    return this.#queue.run(this.#laneOf(command), async () => {
      try {
        const seq = await this.#run(command, signal);
        onDone?.();
        return seq;
      } catch (error) {
        // A resent action ends up here either way: the unique key stops it, or the game refuses it.
        if (command.type !== 'act' || signal?.aborted) throw error;
        return this.#actionIds.firstAnswer(this.#snapshot, command, error);
      }
    });
  }

  /** Brings this copy up to date. Readers share one task, so a crowd costs the players nothing. */
  read(): Promise<Snapshot> {
    return (this.#nextRead ??= this.#queue.run('server', async () => {
      this.#nextRead = null;
      try {
        await (this.#timer.resting ? this.#catchUp() : this.#run(null));
      } catch (error) {
        // A wake that throws or cannot be stored does not keep anyone from reading the room.
        this.#timer.backOff(causeOf(toRefusal(error, this.services.log, this.id)));
        await this.#catchUp();
      }
      return this.#snapshot;
    }));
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
    await this.#queue.drained();
  }

  close(): void {
    this.#closed ??= UNLOADED;
    void this.drain();
    this.audience.close();
    this.#unfollow();
  }

  /**
   * Stores the wakes that are due, and then the command. This copy may be behind the log, so a
   * decision that stores nothing stands only once the copy is known to be current.
   */
  async #run(command: Command | null, signal?: AbortSignal): Promise<number> {
    const arrivedAt = this.services.time.now();
    for (let current = false; ; current = true) {
      const now = Math.max(arrivedAt, this.#snapshot.head.at);
      // Closing asks nothing of the game, so that it works on one whose timer throws.
      const next = (command?.type !== 'close' && dueBy(this.#agenda, now)) || command;
      let decision: Decision | null;
      try {
        signal?.throwIfAborted();
        if (next?.type === 'act' && next.follows !== undefined) {
          await this.#actionIds.checkStored(this.#snapshot, next.by, next.follows);
        }
        decision = next && decide(this.#snapshot, next, this.#circumstances(now));
      } catch (refusal) {
        if (current || !(await this.#catchUp())) throw refusal;
        continue;
      }

      if (!decision) {
        if (current) return this.#snapshot.head.seq;
        await this.#catchUp();
      } else if (await this.#commit(decision)) {
        if (next === command) return this.#snapshot.head.seq;
      } else if (!(await this.#catchUp())) {
        throw new Collision();
      }
    }
  }

  async #commit(decision: Decision): Promise<boolean> {
    const { commits, peers, limits } = this.services;
    const { room, successor } = decision;
    const agenda = agendaOf(decision, limits.entriesPerRoom);
    const updates = prepareUpdates(this.#snapshot, room);
    const summary = summarise(room, agenda, this.#summary);
    const append: Append = { roomId: this.id, baseTag: this.#snapshot.head.tag, entry: room.head };
    const create = successor && creationOf(successor, limits.entriesPerRoom);
    this.keeper.jsonWarnings.check(decision);
    if (this.#closed) throw this.#closed;
    try {
      const newSummary = summary === this.#summary ? null : summary;
      if (!(await commits.write({ append, summary: newSummary, create }))) return false;
    } catch (error) {
      // The write may have gone through all the same.
      this.doubt();
      throw error;
    }
    if (successor) this.keeper.adopt(successor);
    this.#onDuty = true;
    this.#take(room, agenda, summary, updates);
    peers.publish(append);
    return true;
  }

  /** Takes what the log has and this copy lacks, and says whether there was any. */
  async #catchUp(): Promise<boolean> {
    if (this.#closed) throw this.#closed;
    const before = this.#snapshot;
    for (let more = true; more;) {
      const { seq, tag } = this.#snapshot.head;
      const [own, ...newer] = await this.services.store.entries(this.id, seq, ENTRIES_PER_READ);
      if (own?.tag !== tag) return this.#reload();
      for (const entry of newer) this.#takeStored(entry);
      more = newer.length === ENTRIES_PER_READ - 1;
    }
    return this.#snapshot !== before;
  }

  /** The log has lost this copy's last entry, as in a failover. Viewers join again to learn that. */
  async #reload(): Promise<true> {
    const { store, limits, log } = this.services;
    const stored = await store.load(this.id);
    if (!stored) {
      this.#closed = new ParlourError('NOT_FOUND', 'This room has been deleted.');
      this.keeper.forget(this);
      throw this.#closed;
    }
    const room = advance({ game: this.#snapshot.game, header: stored.header }, stored.head);
    const agenda = agendaOf({ room }, limits.entriesPerRoom);
    const seqs = { had: this.#snapshot.head.seq, has: room.head.seq };
    log.warn({ roomId: this.id, ...seqs }, 'The database has lost entries of a room');
    this.audience.dropAll();
    this.#actionIds.forget();
    this.#bots.follow([], false);
    this.#take(room, agenda, stored.summary, null);
    return true;
  }

  #hear({ baseTag, entry }: Append): void {
    const heard = this.#queue.run('hints', async () => {
      const { seq, tag } = this.#snapshot.head;
      if (entry.seq === seq + 1 && baseTag === tag) this.#takeStored(entry);
      else if (entry.seq > seq) await this.#catchUp();
    });
    // The poll finds whatever a lost hint would have told.
    heard.catch((error: unknown) => toRefusal(error, this.services.log, this.id));
  }

  #takeStored(entry: Entry): void {
    const room = advance(this.#snapshot, entry);
    const agenda = agendaOf({ room }, this.services.limits.entriesPerRoom);
    const updates = prepareUpdates(this.#snapshot, room);
    this.#onDuty = false;
    this.#take(room, agenda, summarise(room, agenda), updates);
  }

  #take(room: Snapshot, agenda: Agenda, summary: Summary, updates: Updates | null): void {
    this.#snapshot = room;
    this.#agenda = agenda;
    this.#summary = summary;
    this.#actionIds.note(room.head);
    if (room.head.metadata !== null) this.audience.setSeats(room.document.seats);
    if (updates) this.audience.tell(updates);
    this.#timer.forgive();
    this.#schedule();
  }

  #schedule(): void {
    this.#setTimer();
    this.#bots.follow(this.#agenda.botsToMove, this.#onDuty || this.services.peers.lagMs === 0);
  }

  #setTimer(): void {
    const lagMs = this.#onDuty ? 0 : this.services.peers.lagMs;
    this.#timer.set(this.#inDoubt ? 0 : (this.#agenda.timed?.dueAt ?? Infinity) + lagMs);
  }

  async #ring(): Promise<void> {
    this.#inDoubt = false;
    try {
      await this.read();
    } catch (error) {
      this.#inDoubt = true;
      this.#timer.backOff(causeOf(toRefusal(error, this.services.log, this.id)));
    }
    this.#setTimer();
  }

  #circumstances(now: number): Circumstances {
    const { chance, limits } = this.services;
    return { now, chance, maxEntries: limits.entriesPerRoom, isOnline: this.audience.isHere };
  }

  #laneOf(command: Command): Lane {
    const sender = command.type === 'act' ? command.by : command;
    if (!('owner' in sender)) return 'server';
    return seatOf(this.#snapshot.document, sender.owner) ?? 'guests';
  }
}
