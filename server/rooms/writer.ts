import type { Queue } from '../../shared/queue.js';
import type { Command } from '../../shared/room/commands.js';
import type { Snapshot } from '../../shared/room/log.js';
import { seatOf } from '../../shared/room/people.js';
import type { ActionIds } from './action-ids.js';
import type { Audience } from './audience.js';
import { Batch, type Position, type Proposal } from './batch.js';
import { Job, type Handling, type Lane } from './job.js';
import type { JsonWarnings } from './json-warnings.js';
import { checkWaiting } from './queues.js';
import type { Services } from './services.js';

const ENTRIES_PER_BATCH = 100;

/** All that a writer needs of its room. */
interface WrittenRoom {
  audience: Audience;
  actionIds: ActionIds;
  jsonWarnings: JsonWarnings;
  queue: Queue;
  position(): Position;
  /** Gives how many of the proposals were stored, counting from the first. */
  commit(proposals: Proposal[]): Promise<number>;
  accept(stored: Proposal): void;
  /** Takes what the log has and this copy lacks, and says whether there was any. */
  catchUp(): Promise<boolean>;
}

/** Carries out a room's commands in order. Those that wait together share one commit. */
export class Writer {
  /** All that are unanswered. */
  readonly #jobs: Job[] = [];
  /** How many of them no turn has taken yet. */
  #new = 0;

  constructor(
    private readonly services: Services,
    private readonly room: WrittenRoom,
  ) {}

  submit(command: Command | null, handling: Handling): Promise<number> {
    return new Promise((resolve, reject) => {
      const lane = laneOf(this.#snapshot, command);
      this.#checkSpace(lane);
      this.#jobs.push(new Job(command, handling, lane, resolve, reject));
      if (++this.#new === 1) void this.room.queue.run(this.#takeTurn);
    });
  }

  get #snapshot(): Snapshot {
    return this.room.position().views.room;
  }

  /** Each lane has its own limit, so that none crowds out another. */
  #checkSpace(lane: Lane): void {
    const limit = this.services.limits.queuedPerSeat;
    if (lane === 'server' || this.#jobs.length < limit) return;
    checkWaiting(this.#jobs.filter((job) => job.lane === lane).length, limit);
  }

  /**
   * Answers the jobs that are waiting now. The room's copy may be behind its log, so verdicts stand
   * only once an entry has been stored on top of the copy, or the copy has been compared with the log.
   */
  readonly #takeTurn = async (): Promise<void> => {
    const { room } = this;
    const arrivedAt = this.services.time.now();
    this.#new = 0;
    try {
      for (let current = false, size = ENTRIES_PER_BATCH; this.#taken > 0; current = true) {
        const batch = this.#newBatch(arrivedAt, size);
        for (const job of this.#jobs.slice(0, this.#taken)) {
          const search = this.#searchPredecessor(job, batch);
          if (!batch.add(job, search && (await search))) break;
        }
        const stored = batch.isEmpty ? 0 : await room.commit(batch.proposals);
        const confirmed = stored > 0 || (current && batch.isEmpty);
        if (!confirmed && (await room.catchUp())) continue;
        // Else each of many resent actions would have all those behind it decided again.
        size = stored < batch.proposals.length ? 1 : Math.min(2 * size, ENTRIES_PER_BATCH);
        await this.#finish(batch.settle(stored), batch.proposals.slice(0, stored));
      }
    } catch (error) {
      const jobs = this.#jobs.slice(0, this.#taken);
      for (const job of jobs) job.fail(error);
      await this.#finish(jobs, []);
    }
  };

  get #taken(): number {
    return this.#jobs.length - this.#new;
  }

  #newBatch(arrivedAt: number, size: number): Batch {
    const { chance, limits, report } = this.services;
    const { audience, jsonWarnings } = this.room;
    const now = Math.max(arrivedAt, this.#snapshot.head.at);
    const world = { now, chance, maxLogBytes: limits.bytesPerLog, attendance: audience.roster };
    const setting = { audience, jsonWarnings, size, reported: report !== undefined };
    return new Batch(this.room.position(), world, setting);
  }

  /** Asks the store for the action that this one follows, unless that is at hand. */
  #searchPredecessor({ command }: Job, batch: Batch): Promise<Error | undefined> | undefined {
    if (command?.type !== 'act' || command.follows === undefined) return undefined;
    const { by, follows } = command;
    const { actionIds } = this.room;
    const known = actionIds.isLatest(batch.room, by, follows) || batch.holdsAction(by, follows);
    return known ? undefined : actionIds.obstacleAfter(batch.room, by, follows);
  }

  /** Moves the room through the stored entries, and answers each job right after its own. */
  async #finish(jobs: Job[], stored: Proposal[]): Promise<void> {
    const room = stored.at(-1)?.views.room ?? this.#snapshot;
    const searches = jobs.map((job) => this.#searchFirstAnswer(job, room));
    let accepted = 0;
    const acceptUpTo = (count: number): void => {
      for (let next; accepted < count && (next = stored[accepted]); accepted++) {
        this.room.accept(next);
      }
    };
    for (const [index, job] of jobs.entries()) {
      acceptUpTo(job.builtOn);
      const search = searches[index];
      if (search) await search;
      this.#jobs.shift();
      job.answer();
      // This lets the answer go out ahead of the next update.
      if (accepted < stored.length) await Promise.resolve();
    }
    acceptUpTo(stored.length);
  }

  /** A resent action fails either way: the unique key stops it, or the game refuses it. */
  #searchFirstAnswer(job: Job, room: Snapshot): Promise<void> | undefined {
    const { command, failure, handling } = job;
    if (!failure || command?.type !== 'act' || handling.signal?.aborted) return undefined;
    return this.room.actionIds.firstAnswer(room, command, failure.error).then(
      (seq) => job.succeed(seq),
      (error: unknown) => job.fail(error),
    );
  }
}

function laneOf({ document }: Snapshot, command: Command | null): Lane {
  const sender = command?.type === 'act' ? command.by : command;
  if (!sender || !('owner' in sender)) return 'server';
  return seatOf(document, sender) ?? 'guests';
}
