import { RateLimiterMemory, RateLimiterRes, type RateLimiterAbstract } from 'rate-limiter-flexible';
import { ParlourError } from '../../shared/protocol/errors.js';
import { RATES, type Rate } from './limits.js';

type RateName = keyof typeof RATES;
type Counter = Pick<RateLimiterAbstract, 'consume' | 'delete'>;

/** Makes a counter that all servers share, which uses `local` while they cannot be reached. */
export type ShareCounter = (name: string, rate: Rate, local: RateLimiterMemory) => Counter;

/** Counts what each address or connection does, and refuses what goes over a rate. */
export class Throttle {
  readonly #counters = new Map<RateName, Counter>();

  constructor(private readonly share?: ShareCounter) {}

  async take(name: RateName, key: string): Promise<void> {
    const counter = this.#counter(name);
    try {
      await counter.consume(key);
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const { count, seconds, of } = RATES[name];
      // Windows end by the system's clock. One that is too long began before that was set back.
      if (refusal.msBeforeNext > seconds * 1000) {
        await counter.delete(key);
        return;
      }
      const message = `Too many ${of}: the limit is ${count} in ${seconds} seconds.`;
      throw new ParlourError('RATE_LIMITED', message, Math.max(refusal.msBeforeNext, 1));
    }
  }

  #counter(name: RateName): Counter {
    let counter = this.#counters.get(name);
    if (!counter) {
      const rate = RATES[name];
      const local = new RateLimiterMemory({ points: rate.count, duration: rate.seconds });
      counter = rate.shared && this.share ? this.share(name, rate, local) : local;
      this.#counters.set(name, counter);
    }
    return counter;
  }
}
