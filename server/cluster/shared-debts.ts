import type { Redis } from 'ioredis';
import type { SharedDebts } from '../limits/accounts.js';

// Adds to each debt, and gives the last one. A debt is kept with the time at which it was that
// large, so that it does not grow if Redis's clock is set back.
const ADD = `
local time = redis.call('TIME')
local now, debt = time[1] * 1000 + math.floor(time[2] / 1000), 0
for index, key in ipairs(KEYS) do
  local kept = redis.call('HMGET', key, 'ms', 'at')
  local paid = math.max(now - (kept[2] or now), 0)
  debt = math.max((kept[1] or 0) - paid, 0) + ARGV[index]
  redis.call('HSET', key, 'ms', debt, 'at', now)
  redis.call('PEXPIRE', key, math.ceil(debt))
end
return math.ceil(debt)`;

/** Gathers this server's charges, so that Redis gets one command for many moves. */
export class RedisDebts implements SharedDebts {
  readonly #unsent = new Map<string, number>();

  constructor(
    private readonly redis: Redis,
    private readonly prefix: string,
  ) {}

  add(creator: string, ms: number): void {
    this.#unsent.set(creator, (this.#unsent.get(creator) ?? 0) + ms);
  }

  read(creator: string): Promise<number> {
    return this.#send([creator]);
  }

  async flush(): Promise<void> {
    if (this.#unsent.size > 0) await this.#send([...this.#unsent.keys()]);
  }

  /** Charges that fail are dropped. Sent after an outage, they would be owed a second time. */
  async #send(creators: string[]): Promise<number> {
    const keys = creators.map((creator) => `${this.prefix}:stored:${creator}`);
    const charges = creators.map((creator) => this.#unsent.get(creator) ?? 0);
    for (const creator of creators) this.#unsent.delete(creator);
    return Number(await this.redis.call('EVAL', [ADD, keys.length, ...keys, ...charges]));
  }
}
