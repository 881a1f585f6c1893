import { ParlourError } from '../../shared/protocol/errors.js';
import type { Time } from '../rooms/time.js';
import { Expiring } from './expiring.js';
import { RATES, type Rate } from './limits.js';

type SharedRate = 'httpRequests' | 'newConnections' | 'newRooms' | 'wrongCodes';

/**
 * Counts uses over all servers, and gives the milliseconds to wait, or 0 within the rate. It
 * fails while the others cannot be reached.
 */
export type CountShared = (key: string, rate: Rate, uses: number) => Promise<number>;

/** One rate on this server. Each key's window begins with its first use. */
class Windows {
  readonly #open = new Expiring<{ used: number; endsAt: number }>();

  constructor(readonly rate: Rate) {}

  /** Counts uses, and gives the milliseconds to wait, or 0 within the rate. */
  count(key: string, now: number, uses = 1): number {
    const { count, seconds } = this.rate;
    const window =
      this.#open.get(key, now) ??
      this.#open.set(key, { used: 0, endsAt: now + seconds * 1000 }, now);
    const before = window.used;
    window.used = Math.max(before + uses, 0);
    return before >= count ? window.endsAt - now : 0;
  }

  take(key: string, now: number, uses?: number): void {
    enforce(this.rate, this.count(key, now, uses));
  }
}

/** Counts what each address or connection does, and refuses what goes over a rate. */
export class Throttle {
  readonly #ofConnection = new Windows(RATES.connectionRequests);
  readonly #ofAddress = new Windows(RATES.addressRequests);
  readonly #signalsOf = {
    connection: new Windows(RATES.connectionSignals),
    room: new Windows(RATES.roomSignals),
    address: new Windows(RATES.addressSignals),
  };
  readonly #local: Record<SharedRate, Windows> = {
    httpRequests: new Windows(RATES.httpRequests),
    newConnections: new Windows(RATES.newConnections),
    newRooms: new Windows(RATES.newRooms),
    wrongCodes: new Windows(RATES.wrongCodes),
  };

  constructor(
    private readonly time: Time,
    private readonly countShared?: CountShared,
  ) {}

  /** Every move comes by here, so each server counts these alone, and nothing is awaited. */
  takeRequest(connectionId: string, address: string): void {
    const now = this.#now();
    this.#ofConnection.take(connectionId, now);
    this.#ofAddress.take(address, now);
  }

  /** Signals are counted apart from other requests, so that they never cost a move. */
  takeSignal(connectionId: string, address: string): void {
    const now = this.#now();
    this.#signalsOf.connection.take(connectionId, now);
    this.#signalsOf.address.take(address, now);
  }

  /** For passing a signal on. A room's `senders` are its players or its spectators, and neither can silence the other. */
  takeDeliveries(senders: string, address: string, viewers: number): void {
    const now = this.#now();
    this.#signalsOf.room.take(senders, now, viewers);
    this.#signalsOf.address.count(address, now, viewers);
  }

  async take(name: SharedRate, address: string): Promise<void> {
    enforce(RATES[name], await this.#count(name, address, 1));
  }

  /** For a use that has turned out not to count. */
  async giveBack(name: SharedRate, address: string): Promise<void> {
    await this.#count(name, address, -1);
  }

  /** Counts over all servers, or on this one while the others cannot be reached. */
  async #count(name: SharedRate, address: string, uses: number): Promise<number> {
    const shared = this.countShared?.(`${name}:${address}`, RATES[name], uses).catch(() => null);
    return (await shared) ?? this.#local[name].count(address, this.#now(), uses);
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
