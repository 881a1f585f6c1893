import type { Parameter } from '../database.js';
import type { Setup } from './session.js';
import { Thread } from './thread.js';
import type { Request } from './worker.js';
import type { Step } from './appender.js';

/** A `Session` in a thread of its own. After that thread's death, the next request gets another. */
export class RemoteSession {
  #thread: Thread | undefined;
  #opening: Promise<Thread> | undefined;
  #closed = false;

  constructor(private readonly setup: Setup) {}

  query(sql: string, parameters: Parameter[]): Promise<unknown[]> {
    return this.#ask(['query', sql, parameters]);
  }

  write(steps: Step[]): Promise<unknown[]> {
    return this.#ask(['write', steps]);
  }

  /** Comes after the requests that were made before it. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([this.#opening]);
    // A thread that dies instead takes its connection along.
    await Promise.allSettled([this.#thread?.ask(['close'])]);
    this.#thread?.release();
  }

  async #ask(request: Request): Promise<unknown[]> {
    if (this.#closed) throw new Error('the database is closed');
    if (this.#thread && !this.#thread.dead) return this.#thread.ask(request);
    this.#opening ??= this.#open().finally(() => (this.#opening = undefined));
    return (await this.#opening).ask(request);
  }

  async #open(): Promise<Thread> {
    const thread = Thread.take();
    try {
      await thread.ask(['open', this.setup]);
    } catch (error) {
      thread.release();
      throw error;
    }
    return (this.#thread = thread);
  }
}
