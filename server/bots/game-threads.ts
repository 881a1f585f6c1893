import { Piscina } from 'piscina';
import type { Log } from '../app/log.js';
import type { BotRequest } from '../rooms/services.js';
import { budgetMs } from './budget.js';
import { Line, type Next } from './line.js';

/** A thought that takes longer is stopped, which costs its thread. */
export const PATIENCE_MS = 10_000;
/** A thought that takes longer, and twice as long as usual, is no longer waited for. */
export const STUCK_MS = 500;
/** Threads that stand in for stuck ones. The last few are kept for rooms in which a player waits. */
export const SPARE_THREADS = { all: 4, forPlayers: 2 };

const WATCH_EVERY_MS = 50;
const IDLE_MS = 60_000;

interface Job {
  request: BotRequest;
  askedAt: number;
  start(action: Promise<unknown>): void;
  reject(reason: unknown): void;
}

interface Thought {
  startedAt: number;
  suspect: boolean;
  stop: AbortController;
}

/** Runs one game's bot: as many thoughts at once as there are `cores`, not counting stuck ones. */
export class GameThreads {
  readonly #workers: Piscina;
  readonly #line = new Line<Job>();
  readonly #thoughts = new Set<Thought>();
  /** A moving average, so that a bot that is always slow is not crowded by spare threads. */
  #usualMs = 0;
  #watch: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    private readonly module: URL,
    private readonly cores: number,
    log: Pick<Log, 'error'>,
  ) {
    this.#workers = new Piscina({
      name: 'bot',
      minThreads: 0,
      maxThreads: cores + SPARE_THREADS.all,
      idleTimeout: IDLE_MS,
    });
    // Piscina also reports an answer that comes from a thread which it is ending.
    this.#workers.on('error', (err: unknown) => {
      if (!this.#closed) log.error({ err }, 'A bot’s thread failed');
    });
  }

  async choose(request: BotRequest): Promise<unknown> {
    const { signal } = request;
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const withdraw = (): void => {
        this.#line.remove(job);
        job.reject(signal.reason);
      };
      const start = (action: Promise<unknown>): void => {
        // Only ending its thread could stop a thought, so one that has begun runs on.
        signal.removeEventListener('abort', withdraw);
        resolve(action);
      };
      const job: Job = { request, askedAt: performance.now(), start, reject };
      signal.addEventListener('abort', withdraw);
      this.#line.add(job);
      this.#startNext();
    });
  }

  close(): Promise<void> {
    this.#closed = true;
    for (const job of this.#line.takeAll()) job.reject(new Error('The bots have been closed.'));
    return this.#workers.destroy();
  }

  #startNext(): void {
    for (let next = this.#takeNext(); next; next = this.#takeNext()) {
      next.job.start(this.#think(next));
    }
  }

  #takeNext(): Next<Job> | null {
    const thoughts = [...this.#thoughts];
    const freeThreads = this.#workers.maxThreads - thoughts.length;
    const busyCores = thoughts.filter((thought) => !this.#isStuck(thought)).length;
    if (freeThreads === 0 || busyCores >= this.cores) return null;
    // Suspects go one at a time, so rooms whose bot keeps looping hold one thread between them.
    const hasSuspect = thoughts.some(({ suspect }) => suspect);
    return this.#line.take(
      (request) =>
        !(request.suspect && hasSuspect) &&
        (freeThreads > SPARE_THREADS.forPlayers || request.urgency() === 'player'),
    );
  }

  #isStuck({ startedAt, suspect }: Thought): boolean {
    return suspect || performance.now() - startedAt > Math.max(STUCK_MS, 2 * this.#usualMs);
  }

  async #think({ job: { request, askedAt }, crowd }: Next<Job>): Promise<unknown> {
    const startedAt = performance.now();
    const turn = { ...request.turn(), timeMs: budgetMs(startedAt - askedAt, crowd / this.cores) };
    const thought = { startedAt, suspect: request.suspect, stop: new AbortController() };
    this.#thoughts.add(thought);
    this.#watch ??= setInterval(() => this.#check(), WATCH_EVERY_MS);
    try {
      const options = { filename: this.module.href, signal: thought.stop.signal };
      const action: unknown = await this.#workers.run(turn, options);
      this.#usualMs += (performance.now() - startedAt - this.#usualMs) / 4;
      return action;
    } catch (error) {
      thought.stop.signal.throwIfAborted();
      throw error;
    } finally {
      this.#thoughts.delete(thought);
      this.#startNext();
      if (this.#thoughts.size === 0) this.#stopWatching();
    }
  }

  #check(): void {
    for (const { startedAt, stop } of this.#thoughts) {
      if (performance.now() - startedAt < PATIENCE_MS) continue;
      stop.abort(new Error(`The bot did not answer in ${PATIENCE_MS / 1000} seconds.`));
    }
    this.#startNext();
  }

  #stopWatching(): void {
    clearInterval(this.#watch);
    this.#watch = undefined;
  }
}
