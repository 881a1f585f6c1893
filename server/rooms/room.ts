import { dueBy } from '../../shared/room/agenda.js';
import type { Circumstances, Command, Decision } from '../../shared/room/commands.js';
import type { Snapshot } from '../../shared/room/log.js';
import { decide } from '../../shared/room/rules.js';
import type { Audience } from './audience.js';
import { Batch, type Proposal } from './batch.js';
import { Follower, type Origin } from './follower.js';
import { Jobs, type Handling, type Job } from './jobs.js';
import type { JsonWarnings } from './json-warnings.js';
import type { Reports } from './reports.js';
import { Schedule } from './schedule.js';
import type { Services, Urgency } from './services.js';

const ENTRIES_PER_BATCH = 100;

export interface Keeper {
  readonly jsonWarnings: JsonWarnings;
  readonly reports?: Reports;
  adopt(created: Decision): void;
  forget(room: Room): void;
}

/** A room's loop: ask the rules, commit, then tell. Commands that wait together share one commit. */
export class Room {
  usedAt: number;
  readonly #jobs: Jobs;
  readonly #schedule: Schedule;
  readonly #follower: Follower;

  constructor(
    from: Origin,
    readonly services: Services,
    private readonly keeper: Keeper,
  ) {
    this.usedAt = services.time.now();
    this.#jobs = new Jobs(services.limits.queuedPerSeat);
    this.#schedule = new Schedule(this, services);
    this.#follower = new Follower(from, services, this.#schedule, () => keeper.forget(this));
    this.#follower.start(!from.summary);
  }

  get id(): string {
    return this.snapshot.header.id;
  }

  /** The room as this server last knew it. `read` gives what is true now. */
  get snapshot(): Snapshot {
    return this.#follower.snapshot;
  }

  get audience(): Audience {
    return this.#follower.audience;
  }

  get dueAt(): number {
    return this.#follower.position.summary.dueAt ?? Infinity;
  }

  get urgency(): Urgency {
    return this.audience.roster.urgency;
  }

  /** Whether it has to stay in memory. */
  get busy(): boolean {
    return this.audience.size > 0 || this.#follower.turns.length > 0 || this.#schedule.busy;
  }

  /**
   * The one way to change a room. Gives the `seq` after the command, which for an action whose id
   * was stored before is its first answer again. `null` asks only for the wakes that are due.
   */
  submit(command: Command | null, handling: Handling = {}): Promise<number> {
    return new Promise((resolve, reject) => {
      const isFirst = this.#jobs.add(this.snapshot, command, handling, resolve, reject);
      if (isFirst) void this.#follower.turns.run(this.#takeTurn);
    });
  }

  /** Brings this copy up to date, with the wakes that are due. `onDone` runs before any later command. */
  async read(onDone?: () => void): Promise<Snapshot> {
    try {
      await (this.#schedule.resting ? this.#follower.look() : this.submit(null));
    } catch (error) {
      // A wake that throws or cannot be stored does not keep anyone from reading the room.
      if (!this.#schedule.resting) this.#schedule.backOff(error);
      await this.#follower.look();
    }
    onDone?.();
    return this.snapshot;
  }

  /** Has the room compare itself with its log, and keep trying until that works. */
  doubt(): void {
    this.#schedule.doubt();
  }

  /** Starts nothing more by itself, and finishes what was begun. */
  async drain(): Promise<void> {
    this.#schedule.stop();
    await this.#follower.turns.drained();
  }

  close(): void {
    this.#schedule.stop();
    this.#follower.close();
  }

  /**
   * Answers the jobs that are waiting now. This copy may be behind its log, so verdicts stand only
   * once an entry has been stored on top of the copy, or the copy has been compared with the log.
   */
  readonly #takeTurn = async (): Promise<void> => {
    const [jobs, follower] = [this.#jobs, this.#follower];
    const arrivedAt = this.services.time.now();
    jobs.takeAll();
    try {
      for (let current = false, size = ENTRIES_PER_BATCH; jobs.anyTaken; current = true) {
        const batch = new Batch(follower, this.keeper, size, this.#worldAt(arrivedAt));
        for (const job of jobs.taken) {
          const search = follower.actionIds.searchPredecessor(job.command, batch);
          if (!this.#askRules(job, batch, search && (await search))) break;
        }
        const stored = batch.isEmpty ? 0 : await this.#commit(batch);
        const confirmed = stored > 0 || (current && batch.isEmpty);
        if (!confirmed && (await follower.catchUp())) continue;
        // Else each of many resent actions would have all those behind it decided again.
        size = stored < batch.proposals.length ? 1 : Math.min(2 * size, ENTRIES_PER_BATCH);
        await this.#tell(batch.settle(stored), batch.proposals.slice(0, stored));
      }
    } catch (error) {
      for (const job of jobs.taken) job.fail(error);
      await this.#tell(jobs.taken, []);
    }
  };

  #worldAt(arrivedAt: number): Circumstances {
    const { chance, limits } = this.services;
    const now = Math.max(arrivedAt, this.snapshot.head.at);
    return { now, chance, maxLogBytes: limits.bytesPerLog, attendance: this.audience.roster };
  }

  /**
   * Decides the wakes that are due and then the job's command, unless there is an `obstacle` to
   * that. False if the job has to wait for the next batch.
   */
  #askRules(job: Job, batch: Batch, obstacle?: Error): boolean {
    const { command, handling } = job;
    const { world } = batch;
    // A game whose timer throws can still be closed, and its readers do not each try that again.
    const wakes = command ? command.type !== 'close' : !this.#schedule.resting;
    try {
      handling.signal?.throwIfAborted();
      for (let due; wakes && (due = dueBy(batch.agenda, world.now));) {
        if (!batch.hasSpaceFor(due)) return false;
        batch.propose(decide(batch.room, due, world), job);
      }
      if (command && !batch.hasSpaceFor(command)) return false;
      if (obstacle) throw obstacle;
      if (command) batch.propose(decide(batch.room, command, world), job, handling.sender);
      job.succeed(batch.room.head.seq);
    } catch (error) {
      job.fail(error);
      if (!command) this.#schedule.backOff(error);
    }
    batch.hold(job);
    return true;
  }

  /** Gives how many of the batch's entries were stored, counting from the first. */
  async #commit({ proposals }: Batch): Promise<number> {
    this.#follower.checkOpen();
    try {
      return await this.services.commits.write(proposals.map(({ change }) => change));
    } catch (error) {
      // The write may have gone through all the same.
      this.doubt();
      throw error;
    }
  }

  /** Moves the room through the stored entries, and answers each job right after its own. */
  async #tell(jobs: Job[], stored: Proposal[]): Promise<void> {
    const room = stored.at(-1)?.views.room ?? this.snapshot;
    const searches = jobs.map((job) => this.#follower.actionIds.searchFirstAnswer(job, room));
    let accepted = 0;
    const acceptUpTo = (count: number): void => {
      for (let next; accepted < count && (next = stored[accepted]); accepted++) this.#accept(next);
    };
    for (const [index, job] of jobs.entries()) {
      acceptUpTo(job.builtOn);
      const search = searches[index];
      if (search) await search;
      this.#jobs.answerNext();
      // This lets the answer go out ahead of the next update.
      if (accepted < stored.length) await Promise.resolve();
    }
    acceptUpTo(stored.length);
  }

  #accept(stored: Proposal): void {
    const { views, change, successor, announcement } = stored;
    const { accounts, peers } = this.services;
    accounts?.charge(views.room);
    if (successor) {
      accounts?.charge(successor.room);
      this.keeper.adopt(successor);
    }
    this.#follower.takeOwn(stored, announcement);
    peers.publish(change.append);
    if (change.summary?.reportAt) this.keeper.reports?.start(this.id);
  }
}
