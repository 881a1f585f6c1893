import { availableParallelism } from 'node:os';
import type { Log } from '../app/log.js';
import type { BotRequest, Bots } from '../rooms/services.js';
import { GameThreads } from './game-threads.js';

/** One core is left to the rooms. */
const CORES = Math.min(Math.max(availableParallelism() - 1, 1), 4);

/** Runs bots in worker threads. Each game has its own, so that no game's bot holds up another's. */
export class BotPool implements Bots {
  readonly #games = new Map<string, GameThreads>();

  /** Each module exports its game's `Bot` under the name `bot`. */
  constructor(modules: ReadonlyMap<string, URL>, log: Pick<Log, 'error'>, cores = CORES) {
    for (const [gameId, module] of modules) {
      this.#games.set(gameId, new GameThreads(module, cores, log));
    }
  }

  plays(gameId: string): boolean {
    return this.#games.has(gameId);
  }

  async choose(gameId: string, request: BotRequest): Promise<unknown> {
    const threads = this.#games.get(gameId);
    if (!threads) throw new Error(`This server has no bot for ${gameId}.`);
    return threads.choose(request);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#games.values()].map((threads) => threads.close()));
  }
}
