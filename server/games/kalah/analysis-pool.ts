import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { ParlourError } from '../../../shared/index.js';
import type { Analysis, AnalysisRequest } from '../../../shared/games/kalah/analysis.js';
import { FairQueue, type QueueLimits } from './analysis-queue.js';

export const QUICK_MS = 1000;
export const LONGEST_MS = 10_000;

const IDLE_MS = 30_000;

/** A class of 40 behind one address fits, each with a review open. */
const QUICK: QueueLimits = {
  running: Math.min(Math.ceil(availableParallelism() / 2), 4),
  waiting: 256,
  waitingPerAddress: 64,
  retryAfterMs: QUICK_MS,
};

const LONG: QueueLimits = {
  running: 1,
  waiting: 16,
  waitingPerAddress: 8,
  retryAfterMs: LONGEST_MS,
};

type Job = Required<AnalysisRequest>;

/** Analysis has threads of its own, and a quick request never waits behind a long one. */
export class AnalysisPool {
  readonly #quick = new FairQueue(QUICK);
  readonly #long = new FairQueue(LONG);
  readonly #workers: Piscina<Job, Analysis>;
  #closed = false;

  constructor(worker: URL) {
    this.#workers = new Piscina({
      filename: worker.href,
      name: 'analyse',
      minThreads: 0,
      maxThreads: QUICK.running + LONG.running,
      idleTimeout: IDLE_MS,
    });
    // An answer that comes just as its caller hangs up is reported here, and must not be fatal.
    this.#workers.on('error', () => undefined);
  }

  async analyse(job: Job, address: string, signal: AbortSignal): Promise<Analysis> {
    const queue = job.timeMs <= QUICK_MS ? this.#quick : this.#long;
    try {
      return await queue.run(address, signal, () => {
        if (this.#closed) throw new Error('The pool is closed.');
        return this.#workers.run(job, { signal });
      });
    } catch (error) {
      if (this.#closed) throw new ParlourError('UNAVAILABLE', 'The server is stopping.');
      if (signal.aborted) throw new ParlourError('UNAVAILABLE', 'The caller hung up.');
      throw error;
    }
  }

  /** Turns down whatever is running or waiting. */
  close(): Promise<void> {
    this.#closed = true;
    return this.#workers.destroy();
  }
}
