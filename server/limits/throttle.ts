import { ParlourError } from '../../shared/protocol/errors.js';
import type { Time } from '../rooms/time.js';
import { Expiring } from './expiring.js';
import { RATES, type Rate } from './limits.js';

type SharedRate = 'httpRequests' | 'newConnections' | 'newRooms';

/**
 * Counts one use over all servers, and gives the milliseconds to wait, or 0 within the rate. It
 * fails while the others cannot be reached.
 */
export type CountShared = (key: string, rate: Rate) => Promise<number>;

/** One rate on this server. Each key's window begins with its first use. */
class Windows {
  readonly #open = new Expiring<{ used: number; endsAt: number }>();

  constructor(readonly rate: Rate) {}

  /** Counts one use, and gives the milliseconds to wait, or 0 within the rate. */
  count(key: string, now: number): number {
    const { count, seconds } = this.rate;
    const window =
      this.#open.get(key, now) ??
      this.#open.set(key, { used: 0, endsAt: now + seconds * 1000 }, now);
    return ++window.used > count ? window.endsAt - now : 0;
  }
}

/** Counts what each address or connection does, and refuses what goes over a rate. */
export class Throttle {
  readonly #ofConnection = new Windows(RATES.connectionRequests);
  readonly #ofAddress = new Windows(RATES.addressRequests);
  readonly #local: Record<SharedRate, Windows> = {
    httpRequests: new Windows(RATES.httpRequests),
    newConnections: new Windows(RATES.newConnections),
    newRooms: new Windows(RATES.newRooms),
  };

  constructor(
    private readonly time: Time,
    private readonly countShared?: CountShared,
  ) {}

  /** Every move comes by here, so each server counts these alone, and nothing is awaited. */
  takeRequest(connectionId: string, address: string): void {
    const now = this.#now();
    enforce(this.#ofConnection.rate, this.#ofConnection.count(connectionId, now));
    enforce(this.#ofAddress.rate, this.#ofAddress.count(address, now));
  }

  /** Counts over all servers, or on this one while the others cannot be reached. */
  async take(name: SharedRate, address: string): Promise<void> {
    const local = this.#local[name];
    const waitMs = await this.countShared?.(`${name}:${address}`, local.rate).catch(() => null);
    enforce(local.rate, waitMs ?? local.count(address, this.#now()));
  }

  #now(): number {
    return Math.floor(this.time.elapsed());
  }
}

function enforce({ count, seconds, of }: Rate, waitMs: number): void {
  if (waitMs === 0) return;
  const message = `Too many ${of}: the limit is ${count} in ${seconds} seconds.`;
  throw new ParlourError('RATE_LIMITED', message, waitMs);
}
