import type { Command } from '../../shared/room/commands.js';
import type { Snapshot } from '../../shared/room/log.js';
import { seatOf } from '../../shared/room/people.js';
import type { Viewer } from './announcement.js';
import { checkWaiting } from './queues.js';

export interface Handling {
  /** Withdraws the command, until it is written. */
  signal?: AbortSignal;
  /** The connection that sent an action. */
  sender?: Viewer;
  /** Runs once the command has been carried out, before anyone hears of a later one. */
  onDone?: (seq: number) => void;
}

/** Whose work a job is: a seat's, a stranger's, or this server's. */
type Lane = number | 'guests' | 'server';

/** A command on its way through a room. Its verdict may change until it is answered. */
export class Job {
  /** How many of its batch's entries have to be stored for the verdict to stand. */
  builtOn = 0;
  #seq = 0;
  #failure: { error: unknown } | null = null;

  constructor(
    readonly command: Command | null,
    readonly handling: Handling,
    readonly lane: Lane,
    private readonly resolve: (seq: number) => void,
    private readonly reject: (error: unknown) => void,
  ) {}

  get failure(): { error: unknown } | null {
    return this.#failure;
  }

  succeed(seq: number): void {
    this.#seq = seq;
    this.#failure = null;
  }

  fail(error: unknown): void {
    this.#failure = { error };
  }

  answer(): void {
    try {
      if (this.#failure) throw this.#failure.error;
      this.handling.onDone?.(this.#seq);
      this.resolve(this.#seq);
    } catch (error) {
      this.reject(error);
    }
  }
}

/** A room's unanswered jobs, in their order. */
export class Jobs {
  readonly #all: Job[] = [];
  /** How many of them the running turn has taken. */
  #taken = 0;

  /** Each lane has the limit to itself, so that none crowds out another. */
  constructor(private readonly limit: number) {}

  get taken(): Job[] {
    return this.#all.slice(0, this.#taken);
  }

  get anyTaken(): boolean {
    return this.#taken > 0;
  }

  /** Says whether this job is the first that no turn has taken. */
  add(
    room: Snapshot,
    command: Command | null,
    handling: Handling,
    resolve: (seq: number) => void,
    reject: (error: unknown) => void,
  ): boolean {
    const lane = laneOf(room, command);
    if (lane !== 'server' && this.#all.length >= this.limit) {
      checkWaiting(this.#all.filter((job) => job.lane === lane).length, this.limit);
    }
    return this.#all.push(new Job(command, handling, lane, resolve, reject)) === this.#taken + 1;
  }

  takeAll(): void {
    this.#taken = this.#all.length;
  }

  answerNext(): void {
    this.#taken--;
    this.#all.shift()?.answer();
  }
}

function laneOf({ document }: Snapshot, command: Command | null): Lane {
  const sender = command?.type === 'act' ? command.by : command;
  if (!sender || !('owner' in sender)) return 'server';
  return seatOf(document, sender) ?? 'guests';
}
