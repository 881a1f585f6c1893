import { ParlourError } from '../../shared/protocol/errors.js';

/** Whose work a task is: a seat's, a stranger's, another server's, or this one's. */
export type Lane = number | 'guests' | 'hints' | 'server';

/** Runs tasks one at a time, in order. Each lane has its own limit, so none crowds out another. */
export class Queue {
  readonly #waiting = new Map<Lane, number>();
  #tail: Promise<unknown> = Promise.resolve();
  #length = 0;

  constructor(private readonly limitPerLane: number) {}

  get idle(): boolean {
    return this.#length === 0;
  }

  run<Result>(lane: Lane, task: () => Promise<Result>): Promise<Result> {
    if (lane !== 'server' && (this.#waiting.get(lane) ?? 0) >= this.limitPerLane) {
      const message = `More than ${this.limitPerLane} requests are waiting in this room.`;
      return Promise.reject(new ParlourError('RATE_LIMITED', message, 250));
    }
    const result = this.#tail.then(task);
    const done = (): void => this.#count(lane, -1);
    this.#count(lane, 1);
    this.#tail = result.then(done, done);
    return result;
  }

  async drained(): Promise<void> {
    while (!this.idle) await this.#tail;
  }

  #count(lane: Lane, change: number): void {
    this.#waiting.set(lane, (this.#waiting.get(lane) ?? 0) + change);
    this.#length += change;
  }
}
