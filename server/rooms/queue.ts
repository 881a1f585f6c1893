import { ParlourError } from '../../shared/protocol/errors.js';

/** Runs tasks one at a time, in order. With nothing ahead of it, a task starts at once. */
export class Queue {
  #end: Promise<void> | null = null;
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Settles when the tasks so far are done, or is `null` if they are. */
  get end(): Promise<void> | null {
    return this.#end;
  }

  /** The task must not add to its own queue before its first `await`. */
  run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#end ? this.#end.then(task) : task();
    this.#length++;
    this.#end = result.then(this.#done, this.#done);
    return result;
  }

  async drained(): Promise<void> {
    while (this.#end) await this.#end;
  }

  readonly #done = (): void => {
    if (--this.#length === 0) this.#end = null;
  };
}

/** A queue for each key that has tasks. */
export class Queues {
  readonly #queues = new Map<string, Queue>();

  constructor(private readonly limit: number) {}

  run<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const queue = this.#queues.get(key) ?? new Queue();
    checkWaiting(queue.length, this.limit);
    this.#queues.set(key, queue);
    return queue.run(task).finally(() => queue.length === 0 && this.#queues.delete(key));
  }
}

/** Refuses one more request, if too many are waiting. */
export function checkWaiting(waiting: number, limit: number): void {
  if (waiting < limit) return;
  const message = `More than ${limit} requests are waiting in this room.`;
  throw new ParlourError('RATE_LIMITED', message, 250);
}
