import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { BotRequest, Bots } from '../rooms/services.js';

const PATIENCE_MS = 10_000;

/** Runs bots in worker threads, so that thinking never delays a room. */
export class BotPool implements Bots {
  readonly #threads = Math.min(Math.max(availableParallelism() - 1, 1), 4);
  readonly #workers = new Piscina({
    name: 'bot',
    minThreads: 0,
    maxThreads: this.#threads,
    idleTimeout: 60_000,
  });
  /** A room waits for one move at a time, so this line is no longer than the rooms in memory. */
  readonly #line: (() => void)[] = [];
  #thinking = 0;

  /** Each module exports its game's `Bot` under the name `bot`. */
  constructor(private readonly modules: ReadonlyMap<string, URL>) {}

  plays(gameId: string): boolean {
    return this.modules.has(gameId);
  }

  async choose(gameId: string, request: BotRequest): Promise<unknown> {
    if (this.#thinking < this.#threads) this.#thinking++;
    else await new Promise<void>((proceed) => this.#line.push(proceed));
    try {
      // The clock starts only now: a bot that never answers loses its thread, not those behind it.
      const signal = AbortSignal.timeout(PATIENCE_MS);
      return await this.#workers.run(request.turn(), {
        filename: this.modules.get(gameId)?.href,
        signal,
      });
    } finally {
      const next = this.#line.shift();
      if (next) next();
      else this.#thinking--;
    }
  }

  close(): Promise<void> {
    this.#line.length = 0;
    return this.#workers.destroy();
  }
}
