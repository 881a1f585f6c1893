import { ParlourError } from '../../../shared/index.js';

export interface QueueLimits {
  /** Jobs that run at once. */
  running: number;
  waiting: number;
  waitingPerAddress: number;
  retryAfterMs: number;
}

/** A bounded queue in which addresses take turns, however many jobs each has brought. */
export class FairQueue {
  /** Each address's waiting jobs. The address whose turn is next comes first. */
  readonly #lines = new Map<string, Set<() => void>>();
  #running = 0;

  constructor(private readonly limits: QueueLimits) {}

  /** `signal` takes a waiting job out of the queue. A running job must watch it for itself. */
  async run<Result>(
    address: string,
    signal: AbortSignal,
    job: () => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    if (this.#running < this.limits.running) this.#running++;
    else await this.#wait(address, signal);
    try {
      return await job();
    } finally {
      this.#passOn();
    }
  }

  #wait(address: string, signal: AbortSignal): Promise<void> {
    const line = this.#lines.get(address) ?? new Set();
    this.#checkRoom(line.size);
    this.#lines.set(address, line);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        line.delete(start);
        if (line.size === 0) this.#lines.delete(address);
        reject(new Error('The job left the queue.'));
      };
      const start = (): void => {
        signal.removeEventListener('abort', leave);
        resolve();
      };
      signal.addEventListener('abort', leave);
      line.add(start);
    });
  }

  #checkRoom(ownJobs: number): void {
    const { waiting, waitingPerAddress, retryAfterMs } = this.limits;
    if (ownJobs >= waitingPerAddress) {
      const message = `Too many analyses are waiting for one address: the limit is ${waitingPerAddress}.`;
      throw new ParlourError('RATE_LIMITED', message, retryAfterMs);
    }
    if ([...this.#lines.values()].reduce((jobs, line) => jobs + line.size, 0) >= waiting) {
      throw new ParlourError('RATE_LIMITED', 'The queue for analysis is full.', retryAfterMs);
    }
  }

  /** Hands a finished job's place to the next address, which then goes to the back. */
  #passOn(): void {
    for (const [address, line] of this.#lines) {
      for (const start of line) {
        line.delete(start);
        this.#lines.delete(address);
        if (line.size > 0) this.#lines.set(address, line);
        start();
        return;
      }
    }
    this.#running--;
  }
}
