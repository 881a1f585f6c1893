import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { NOBODY, together, type Occupancy } from '../rooms/peers.js';

const EXPIRY_MS = 3000;
/** A field that every whole sheet has. A write to a sheet that has expired makes one without it. */
const WHOLE = 'whole';

const occupancySchema = z.object({
  seats: z.array(z.int()),
  spectators: z.int(),
  host: z.literal(true).optional(),
});

/**
 * Who is in which room. Each server keeps one sheet, a hash from room to occupancy, and a set lists
 * the sheets. A sheet expires unless it is renewed, so a dead server's viewers all leave with it.
 */
export class PresenceStore {
  readonly #here = new Map<string, string>();
  readonly #sheets: string;
  #sheet: string;
  #missedWrite = false;

  constructor(
    private readonly redis: Redis,
    private readonly prefix: string,
  ) {
    this.#sheets = `${prefix}:servers`;
    this.#sheet = this.#newSheet();
  }

  /** Notes who is in a room on this server, and says whether that is news. */
  note(roomId: string, { seats, spectators, host }: Occupancy): boolean {
    const anybody = seats.length > 0 || spectators > 0;
    const json = anybody
      ? JSON.stringify({ seats: seats.toSorted(), spectators, host })
      : undefined;
    if (json === this.#here.get(roomId)) return false;
    const write = this.redis.multi();
    if (json) {
      this.#here.set(roomId, json);
      write.hset(this.#sheet, roomId, json).pexpire(this.#sheet, EXPIRY_MS);
    } else {
      this.#here.delete(roomId);
      write.hdel(this.#sheet, roomId);
    }
    write.exec().catch(() => (this.#missedWrite = true));
    return true;
  }

  /** Keeps this server's sheet alive. False if it was lost, and had to be written afresh. */
  async renew(): Promise<boolean> {
    const whole = (await this.redis.hexists(this.#sheet, WHOLE)) === 1 && !this.#missedWrite;
    const write = this.redis.multi();
    if (!whole) {
      // Under a new name, which tells the other servers to read it again.
      write.del(this.#sheet);
      this.#sheet = this.#newSheet();
      this.#missedWrite = false;
      write.hset(this.#sheet, new Map(this.#here).set(WHOLE, ''));
    }
    await write
      .pexpire(this.#sheet, EXPIRY_MS)
      .sadd(this.#sheets, this.#sheet)
      .pexpire(this.#sheets, EXPIRY_MS)
      .exec();
    return whole;
  }

  /** The sheets of the other servers that are alive. The rest are struck off. */
  async rollCall(): Promise<string[]> {
    const alive: string[] = [];
    for (const sheet of await this.#otherSheets()) {
      if (await this.redis.exists(sheet)) alive.push(sheet);
      else await this.redis.srem(this.#sheets, sheet);
    }
    return alive.sort();
  }

  /** Who is in each of these rooms on the other servers. */
  async elsewhere(roomIds: string[]): Promise<Occupancy[]> {
    if (roomIds.length === 0) return [];
    const sheets = await this.#otherSheets();
    const columns = await Promise.all(sheets.map((sheet) => this.redis.hmget(sheet, ...roomIds)));
    return roomIds.map((_, index) =>
      columns.map((column) => readOccupancy(column[index])).reduce(together, NOBODY),
    );
  }

  async withdraw(): Promise<void> {
    await this.redis.del(this.#sheet);
  }

  async #otherSheets(): Promise<string[]> {
    const own = this.#sheet;
    const sheets = await this.redis.smembers(this.#sheets);
    if (!sheets.includes(own)) throw new Error('Redis has lost its data');
    return sheets.filter((sheet) => sheet !== own);
  }

  #newSheet(): string {
    return `${this.prefix}:server:${randomUUID()}`;
  }
}

function readOccupancy(json?: string | null): Occupancy {
  return json ? occupancySchema.parse(JSON.parse(json)) : NOBODY;
}
