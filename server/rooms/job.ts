import type { Command } from '../../shared/room/commands.js';
import type { Viewer } from './announcement.js';

export interface Handling {
  /** Withdraws the command, until it is written. */
  signal?: AbortSignal;
  /** The connection that sent an action. */
  sender?: Viewer;
  /** Runs once the command has been carried out, before anyone hears of a later one. */
  onDone?: (seq: number) => void;
}

/** Whose work a job is: a seat's, a stranger's, or this server's. */
export type Lane = number | 'guests' | 'server';

/** A command on its way through a room. Its verdict may change until it is answered. */
export class Job {
  /** How many of its batch's entries have to be stored for the verdict to stand. */
  builtOn = 0;
  #seq = 0;
  #failure: { error: unknown } | null = null;

  /** A `command` of `null` asks only that the room be up to date. */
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
