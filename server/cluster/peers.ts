import { isDeepStrictEqual } from 'node:util';
import type { Occupancy, PeerListener, Peers } from '../rooms/peers.js';
import type { Append } from '../store/records.js';
import type { Channels } from './channels.js';
import type { PresenceStore } from './presence-store.js';

const POLL_MS = { withRedis: 500, without: 150 };
const ROOMS_PER_READ = 500;
/** When Redis has lost the presence, this many beats give every server time to write it again. */
const BEATS_OF_DOUBT = 4;

export class RedisPeers implements Peers {
  readonly lagMs = 250;
  readonly #followed = new Map<string, { listener: PeerListener; told: Occupancy | null }>();
  /** The rooms whose occupancy has to be read again. */
  readonly #stale = new Set<string>();
  #reading = false;
  /** The other servers at the last beat: `undefined` before the first, and `null` if unknown. */
  #roll: string[] | null | undefined;
  #doubt = 0;

  constructor(
    private readonly channels: Channels,
    private readonly presence: PresenceStore,
  ) {}

  get pollMs(): number {
    return this.#doubt > 0 ? POLL_MS.without : POLL_MS.withRedis;
  }

  follow(roomId: string, listener: PeerListener): () => void {
    this.#followed.set(roomId, { listener, told: null });
    void this.channels
      .listen(roomId, (news) => {
        if (news === 'occupancy') this.#reread([roomId]);
        else if ('signal' in news) listener.signal(news.signal);
        else listener.append(news);
      })
      .then(() => this.#reread([roomId]));
    return () => {
      this.#followed.delete(roomId);
      this.channels.leave(roomId);
    };
  }

  publish(append: Append): void {
    this.channels.tell(append.roomId, append);
  }

  signal(roomId: string, json: string): void {
    this.channels.tell(roomId, { signal: json });
  }

  attend(roomId: string, here: Occupancy): void {
    if (this.presence.note(roomId, here)) this.channels.tell(roomId, 'occupancy');
  }

  async occupancy(roomIds: string[]): Promise<Occupancy[] | null> {
    if (this.#doubt > 0) return null;
    try {
      return await this.presence.elsewhere(roomIds);
    } catch {
      this.loseTouch();
      return null;
    }
  }

  /** Shows that this server is alive, and notices others that came or went. */
  async beat(): Promise<void> {
    const kept = await this.presence.renew();
    if (!kept && this.#roll !== undefined) this.loseTouch();
    const roll = await this.presence.rollCall();
    if (this.#doubt > 0 && --this.#doubt > 0) return;
    if (!isDeepStrictEqual(roll, this.#roll)) this.#reread(this.#followed.keys());
    this.#roll = roll;
  }

  /** News may have been missed. Until the doubt has passed, rooms take nobody for offline. */
  loseTouch(): void {
    this.#doubt = BEATS_OF_DOUBT;
    this.#roll = null;
    for (const room of this.#followed.values()) {
      if (room.told) room.listener.occupancy((room.told = null));
    }
  }

  #reread(roomIds: Iterable<string>): void {
    for (const roomId of roomIds) this.#stale.add(roomId);
    if (!this.#reading) void this.#readStale();
  }

  async #readStale(): Promise<void> {
    this.#reading = true;
    while (this.#stale.size > 0) {
      const roomIds = [...this.#stale].slice(0, ROOMS_PER_READ);
      for (const roomId of roomIds) this.#stale.delete(roomId);
      const occupancies = await this.occupancy(roomIds);
      for (const [index, roomId] of roomIds.entries()) {
        const room = this.#followed.get(roomId);
        const elsewhere = occupancies?.[index];
        if (!room || !elsewhere || this.#doubt > 0 || isDeepStrictEqual(elsewhere, room.told))
          continue;
        room.told = elsewhere;
        room.listener.occupancy(elsewhere);
      }
    }
    this.#reading = false;
  }
}
