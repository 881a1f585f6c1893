import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import { z } from 'zod';
import { ParlourError } from '../../shared/protocol/errors.js';
import type { Status } from '../../shared/protocol/index.js';
import type { Database, Parameter } from './database.js';
import type { Change, Entry } from './records.js';
import { ENTRY_COLUMNS, entryRow, integer, ROOM_COLUMNS, roomRow, type FoundRoom } from './rows.js';

const LAST_SEQ = '(SELECT max(seq) FROM entries WHERE room = r.serial)';
const COMPLAIN_EVERY_MS = 5000;

const idRow = z.object({ id: z.string() }).transform(({ id }) => id);
const seqRow = z.object({ seq: integer }).transform(({ seq }) => seq);
const headRow = z.object({ id: z.string(), seq: integer });

export interface Listing {
  games: string[];
  game?: string;
  status?: Status;
  /** Only rooms with a lower serial. */
  before?: number;
  limit: number;
}

/** Everything the server asks of its database. Any failure there rejects as `UNAVAILABLE`. */
export class Store {
  #complainedAt = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
  ) {}

  write(changes: Change[]): Promise<boolean[]> {
    return this.database.write(changes).catch(this.#fail);
  }

  async load(id: string): Promise<FoundRoom | undefined> {
    const [room] = await this.#rooms('r.id = ?', [id]);
    return room;
  }

  /** The entries from `seq` on, that one included. After the first, only those within `maxBytes`. */
  async entries(roomId: string, seq: number, limit: number, maxBytes?: number): Promise<Entry[]> {
    if (maxBytes !== undefined) {
      // Both databases know the length of a text without reading it.
      const fitting = await this.#query(
        seqRow,
        `SELECT seq FROM (
           SELECT seq, sum(bytes) OVER (ORDER BY seq) AS total FROM (
             SELECT seq, octet_length(state) + octet_length(events)
               + coalesce(octet_length(action), 0) + coalesce(octet_length(seats), 0) AS bytes
             FROM entries WHERE room = (SELECT serial FROM rooms WHERE id = ?) AND seq >= ?
             ORDER BY seq LIMIT ?
           ) AS sizes
         ) AS totals WHERE total <= ?`,
        [roomId, seq, limit, maxBytes],
      );
      return this.entries(roomId, seq, Math.max(fitting.length, 1));
    }
    return this.#query(
      entryRow,
      `SELECT ${ENTRY_COLUMNS} FROM rooms r JOIN entries e ON e.room = r.serial
       WHERE r.id = ? AND e.room = (SELECT serial FROM rooms WHERE id = ?) AND e.seq >= ?
       ORDER BY e.seq LIMIT ?`,
      [roomId, roomId, seq, limit],
    );
  }

  /** The `seq` at which an action was applied, if it was. That is a promise that it is safe. */
  async findAction(roomId: string, actor: number, actionId: string): Promise<number | undefined> {
    const [seq] = await this.#query(
      seqRow,
      `SELECT seq FROM entries
       WHERE room = (SELECT serial FROM rooms WHERE id = ?) AND actor = ? AND action_id = ?`,
      [roomId, actor, actionId],
    );
    if (seq !== undefined) await this.database.secureReads?.().catch(this.#fail);
    return seq;
  }

  /** The last `seq` of each of these rooms that still exists. */
  async heads(ids: string[]): Promise<Map<string, number>> {
    const rows = await this.#query(
      headRow,
      `SELECT id, ${LAST_SEQ} AS seq FROM rooms r WHERE id ${this.database.inList}`,
      [JSON.stringify(ids)],
    );
    return new Map(rows.map(({ id, seq }) => [id, seq]));
  }

  async seeking(seekKey: string): Promise<string | undefined> {
    const sql = `SELECT id FROM rooms WHERE seek_key = ? AND status = 'waiting'`;
    const [id] = await this.#query(idRow, sql, [seekKey]);
    return id;
  }

  /** Takes a waiting room out of matching. Those who have its id can still use it. */
  async stopSeeking(id: string): Promise<void> {
    await this.#query(idRow, 'UPDATE rooms SET seek_key = NULL WHERE id = ? RETURNING id', [id]);
  }

  overdue(before: number, games: string[]): Promise<string[]> {
    return this.#query(
      idRow,
      `SELECT id FROM rooms r WHERE due_at < ? AND ${this.#offered} ORDER BY due_at`,
      [before, JSON.stringify(games)],
    );
  }

  /** Listed rooms, newest first. */
  listed({ games, game, status, before, limit }: Listing): Promise<FoundRoom[]> {
    const filters = Object.entries({
      'r.game =': game,
      'r.status =': status,
      'r.serial <': before,
    });
    const given = filters.flatMap(([test, value]) =>
      value === undefined ? [] : [{ test, value }],
    );
    return this.#rooms(
      `r.listed AND ${this.#offered} ${given.map(({ test }) => `AND ${test} ?`).join(' ')}
       ORDER BY r.serial DESC LIMIT ?`,
      [JSON.stringify(games), ...given.map(({ value }) => value), limit],
    );
  }

  /** Listed, unfinished rooms, the most recently active first. */
  active(since: number, games: string[], limit: number): Promise<FoundRoom[]> {
    const only = games.length === 1 ? games[0] : undefined;
    return this.#rooms(
      `r.listed AND r.status <> 'finished' AND r.active_at >= ?
       AND ${only === undefined ? this.#offered : 'r.game = ?'}
       ORDER BY r.active_at DESC, r.serial DESC LIMIT ?`,
      [since, only ?? JSON.stringify(games), limit],
    );
  }

  /** Every room, oldest first. */
  all(afterSerial: number, limit: number): Promise<FoundRoom[]> {
    return this.#rooms('r.serial > ? ORDER BY r.serial LIMIT ?', [afterSerial, limit]);
  }

  /** A collection's rooms, oldest first. */
  collected(collection: string, afterSerial: number, limit: number): Promise<FoundRoom[]> {
    return this.#rooms('r.collection = ? AND r.serial > ? ORDER BY r.serial LIMIT ?', [
      collection,
      afterSerial,
      limit,
    ]);
  }

  /** The rooms in which someone has a seat, newest first. */
  ownedBy(owner: string, limit: number): Promise<FoundRoom[]> {
    return this.#rooms(
      `r.serial IN (SELECT room FROM owners WHERE owner = ? ORDER BY room DESC LIMIT ?)
       ORDER BY r.serial DESC`,
      [owner, limit],
    );
  }

  /** Deletes a room with its log. False if there was none. */
  async remove(id: string): Promise<boolean> {
    const removed = await this.#query(idRow, 'DELETE FROM rooms WHERE id = ? RETURNING id', [id]);
    return removed.length > 0;
  }

  /** Deletes up to `limit` rooms that were last active before a time, and gives their ids. */
  expire(which: 'waiting' | 'any', before: number, limit: number): Promise<string[]> {
    const idle = `active_at < ? ${which === 'waiting' ? `AND status = 'waiting'` : ''}`;
    return this.#query(
      idRow,
      `DELETE FROM rooms WHERE serial IN (WITH idle AS MATERIALIZED (
         SELECT serial FROM rooms WHERE ${idle} ORDER BY active_at LIMIT ?
         ${this.database.skipLocked ?? ''}
       ) SELECT serial FROM idle) RETURNING id`,
      [before, limit],
    );
  }

  /** Rejects unless the database takes a write. Random bytes can be neither skipped nor packed. */
  async probe(bytes = 16): Promise<void> {
    const filler = randomBytes(bytes / 2).toString('hex');
    await this.#query(z.unknown(), 'UPDATE health SET probe = ? RETURNING 1', [filler]);
  }

  close(): Promise<void> {
    return this.database.close();
  }

  /** The concatenation keeps a planner from choosing an index by game for this weak filter. */
  get #offered(): string {
    return `r.game || '' ${this.database.inList}`;
  }

  #rooms(condition: string, parameters: Parameter[]): Promise<FoundRoom[]> {
    return this.#query(
      roomRow,
      `SELECT ${ROOM_COLUMNS} FROM rooms r CROSS JOIN entries e
       WHERE e.room = r.serial AND e.seq = ${LAST_SEQ} AND ${condition}`,
      parameters,
    );
  }

  async #query<Row>(row: z.ZodType<Row>, sql: string, parameters: Parameter[]): Promise<Row[]> {
    const rows = await this.database.query(sql, parameters).catch(this.#fail);
    return rows.map((columns) => row.parse(columns));
  }

  readonly #fail = (error: unknown): never => {
    if (performance.now() - this.#complainedAt > COMPLAIN_EVERY_MS) {
      this.#complainedAt = performance.now();
      // Only the message: a driver's error may carry the values of a row.
      this.log.error({ cause: String(error) }, 'The database failed');
    }
    throw new ParlourError('UNAVAILABLE', 'The database cannot be used right now. Try again.');
  };
}
