import { ParlourError } from '../../shared/protocol/errors.js';

/** Runs tasks one at a time, in order. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve();
  #length = 0;

  get length(): number {
    return this.#length;
  }

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#tail.then(task);
    this.#length++;
    this.#tail = result.then(this.#done, this.#done);
    return result;
  }

  async drained(): Promise<void> {
    while (this.#length > 0) await this.#tail;
  }

  readonly #done = (): void => {
    this.#length--;
  };
}

/** Refuses one more request, if too many are waiting. */
export function checkWaiting(waiting: number, limit: number): void {
  if (waiting < limit) return;
  const message = `More than ${limit} requests are waiting in this room.`;
  throw new ParlourError('RATE_LIMITED', message, 250);
}
