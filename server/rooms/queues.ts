import { ParlourError } from '../../shared/protocol/errors.js';
import { Queue } from '../../shared/queue.js';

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
