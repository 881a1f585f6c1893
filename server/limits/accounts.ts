import { createHash } from 'node:crypto';
import { ParlourError } from '../../shared/protocol/errors.js';
import { bytesOf, type Snapshot } from '../../shared/room/log.js';
import type { Accounts } from '../rooms/services.js';
import type { Time } from '../rooms/time.js';
import { Expiring } from './expiring.js';
import { STORAGE } from './limits.js';

/** The debts that all servers run up together, each as the milliseconds that pay it off. */
export interface SharedDebts {
  add(creator: string, ms: number): void;
  /** Fails while the other servers cannot be reached. */
  read(creator: string): Promise<number>;
}

/** What a room's header holds in place of its maker's address. It is the same on every server. */
export const creatorOf = (address: string): string =>
  createHash('sha256').update(`parlour creator ${address}`).digest('base64url').slice(0, 12);

const msToPay = (bytes: number): number => (bytes * 60_000) / STORAGE.bytesPerMinute;

/**
 * What an address's rooms store is a debt, which time pays off. Running rooms are never held up, so
 * they can overshoot. A window would forgive that, and a debt does not.
 */
export class StorageAccounts implements Accounts {
  readonly #debts = new Expiring<{ endsAt: number }>();

  constructor(
    private readonly time: Time,
    private readonly shared?: SharedDebts,
  ) {}

  charge({ header: { creator, options }, head }: Snapshot): void {
    if (creator === null) return;
    const ms = msToPay(bytesOf(head) + (head.seq === 0 ? options.length : 0));
    const now = this.time.elapsed();
    const debt = this.#debts.get(creator, now) ?? this.#debts.set(creator, { endsAt: now }, now);
    debt.endsAt += ms;
    this.shared?.add(creator, ms);
  }

  async checkCredit(creator: string | null): Promise<void> {
    if (creator === null) return;
    const sharedMs = (await this.shared?.read(creator).catch(() => 0)) ?? 0;
    const now = this.time.elapsed();
    // The larger one, since Redis lacks what was stored while it was away.
    const debtMs = Math.max(sharedMs, (this.#debts.get(creator, now)?.endsAt ?? now) - now);
    const waitMs = Math.ceil(debtMs - msToPay(STORAGE.burstBytes));
    if (waitMs <= 0) return;
    const message = `Too much stored by the rooms of one address: the limit is ${STORAGE.bytesPerMinute / 1e6} MB a minute. Running games go on, but new rooms have to wait.`;
    throw new ParlourError('RATE_LIMITED', message, waitMs);
  }
}
