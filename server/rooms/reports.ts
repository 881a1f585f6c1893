import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { Queue } from '../../shared/queue.js';
import type { Snapshot } from '../../shared/room/log.js';
import { toRefusal } from '../app/failures.js';
import { REPORT_LEASE_MS } from '../store/records.js';
import type { Services } from './services.js';
import { pause, within } from './time.js';

const AT_ONCE = 32;
const PATIENCE = { callMs: 30_000, closingMs: 2000 };
const OFFER_MS = 10_000;
const BACK_OFF = { leastMs: 1000, mostMs: 300_000 };

/**
 * Tells the site of each finished room, until that has worked once. The entry that ends a room is
 * stored with the time at which its report is next due, and only a success clears that. A server
 * keeps moving the time on while it calls, so the others step in only if it dies.
 */
export class Reports {
  /** On all servers, as of the last sweep. */
  owed = 0;
  readonly #serverId = randomUUID();
  readonly #offers = new Queue();
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #abandoning = new AbortController();
  #openedAt: number | undefined;
  #closing = false;
  /** Whether more were due than there was room for. */
  #backlog = false;

  constructor(
    private readonly services: Services,
    private readonly read: (roomId: string) => Promise<Snapshot>,
    private readonly report: (room: Snapshot) => unknown,
  ) {
    setMaxListeners(AT_ONCE, this.#abandoning.signal);
  }

  /** Lets the sweep begin. So does the first room that ends here, for a site that never listens. */
  open(): void {
    this.#openedAt ??= this.services.time.now();
  }

  /** For a room whose report is this server's to make. If it cannot yet, a sweep will. */
  start(roomId: string): void {
    this.open();
    if (this.#closing || this.#underWay.size >= AT_ONCE || this.#underWay.has(roomId)) return;
    const delivered = this.#deliver(roomId)
      .finally(() => this.#underWay.delete(roomId))
      .then((worked) => (worked && this.#backlog ? this.#startDue() : undefined))
      .catch((error: unknown) => void toRefusal(error, this.services.log, roomId));
    this.#underWay.set(roomId, delivered);
  }

  async sweep(): Promise<void> {
    const { store, time } = this.services;
    const underWay = [...this.#underWay.keys()];
    if (underWay.length > 0) await store.postponeReports(underWay, time.now() + REPORT_LEASE_MS);
    if (!this.#closing) await this.#offer(OFFER_MS);
    this.owed = await store.countReports();
    if (this.owed > 0 && this.#openedAt !== undefined) await this.#startDue();
  }

  /** Gives the calls that are under way a moment. The rest is made after the next start. */
  async close(): Promise<void> {
    this.#closing = true;
    const { time } = this.services;
    const cancel = time.after(PATIENCE.closingMs, () => this.#abandoning.abort());
    const withdrawn = within(time, PATIENCE.closingMs, this.#offer(0));
    await Promise.allSettled([withdrawn, ...this.#underWay.values()]);
    cancel();
  }

  /** Has the servers without the hook mark their finished rooms, for so long. */
  #offer(ms: number): Promise<void> {
    const { store, time } = this.services;
    return this.#offers.run(() => store.offerToReport(this.#serverId, time.now(), time.now() + ms));
  }

  async #startDue(): Promise<void> {
    const { store, games, time } = this.services;
    const places = this.#closing ? 0 : AT_ONCE - this.#underWay.size;
    if (places === 0) return;
    this.#backlog = false;
    // One of these may succeed while the claim is on its way back.
    const known = new Set(this.#underWay.keys());
    const due = await store.claimReports(time.now(), [...games.keys()], places);
    this.#backlog = due.length === places;
    for (const roomId of due) if (!known.has(roomId)) this.start(roomId);
  }

  async #deliver(roomId: string): Promise<boolean> {
    const { store, time, log } = this.services;
    let firstTryAt = this.#openedAt ?? 0;
    // A call that takes too long loses its place here, but still counts if it resolves in the end.
    const call = async (): Promise<void> => {
      // The last move's answer goes out first, however long the hook keeps the event loop.
      await pause(time, 0);
      const room = await this.read(roomId);
      firstTryAt = Math.max(firstTryAt, room.head.at);
      if (room.document.status !== 'finished') throw new Error('The room’s last entry is lost.');
      await this.report(room);
      await store.clearReport(roomId);
    };
    try {
      await within(time, PATIENCE.callMs, call(), this.#abandoning.signal);
      return true;
    } catch (error) {
      if (this.#closing) return false;
      log.error({ err: error, roomId }, 'The onFinished hook failed, and will be called again');
      // Waiting for half of the time that has passed backs off with no count to store.
      const restMs = Math.max((time.now() - firstTryAt) / 2, BACK_OFF.leastMs);
      await store.postponeReports(
        [roomId],
        time.now() + Math.ceil(Math.min(restMs, BACK_OFF.mostMs)),
      );
      return false;
    }
  }
}
