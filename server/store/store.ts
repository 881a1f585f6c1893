import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { ParlourError } from '../../shared/protocol/errors.js';
import type { Status } from '../../shared/protocol/index.js';
import { entrySchema, readMetadata, type Entry, type Header } from '../../shared/room/log.js';
import type { Log } from '../app/log.js';
import type { Database, Parameter } from './database.js';
import { purgeSlice } from './purge.js';
import { REPORT_LEASE_MS, type Change, type LoadedRoom } from './records.js';
import {
  EARLIER_COLUMN,
  ENTRY,
  ENTRY_BYTES,
  loadedRow,
  ROOM_COLUMNS,
  roomRow,
  type FoundRoom,
} from './rows.js';

/** With no statistics yet, PostgreSQL would expect hardly any room to pass `IS NULL`. */
const LIVE = 'deleted IS NOT TRUE';
const REPORTED = '(report_at > 0) IS NOT TRUE';
const SERIAL = `(SELECT serial FROM rooms WHERE id = ? AND ${LIVE})`;
const LAST_SEQ = '(SELECT max(seq) FROM entries WHERE room = r.serial)';
const roomsAt = (seq: string): string =>
  `FROM rooms r CROSS JOIN entries e WHERE ${LIVE} AND e.room = r.serial AND e.seq = ${seq}`;
/** Gives up the room's id and keys, so that no append finds it and no other room collides with it. */
const MARK_DELETED = `UPDATE rooms SET deleted = true, id = 'deleted ' || serial,
  key = NULL, seek_key = NULL, code = NULL, due_at = NULL, report_at = NULL, changed_at = 0
  WHERE ${LIVE}`;
const LAPSED_MS = 3_600_000;
const COMPLAIN_EVERY_MS = 5000;

const idRow = z.object({ id: z.string() }).transform(({ id }) => id);
const seqRow = z.object({ seq: z.int() }).transform(({ seq }) => seq);
const headRow = z.object({ id: z.string(), seq: z.int(), tag: z.int() });
const countRow = z.object({ count: z.int() }).transform(({ count }) => count);
const timeRow = z.object({ at: z.int().nullable() });

export interface Listing {
  games: string[];
  game?: string;
  status?: Status;
  collection?: string;
  /** Includes the rooms that are not listed. */
  unlisted?: boolean;
  order?: 'newest' | 'oldest';
  /** Only rooms that come after the one with this serial. */
  cursor?: number | null;
  limit: number;
}

/** Everything the server asks of its database. Any failure there rejects as `UNAVAILABLE`. */
export class Store {
  #complainedAt = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  write(changes: Change[]): Promise<boolean[]> {
    return this.database.write(changes).catch(this.#fail);
  }

  /** A room at its last entry, or at the one given. */
  async load(id: string, seq?: number): Promise<(FoundRoom & LoadedRoom) | undefined> {
    const from = roomsAt(seq === undefined ? LAST_SEQ : '?');
    const sql = `SELECT ${ROOM_COLUMNS}, ${EARLIER_COLUMN} ${from} AND r.id = ?`;
    const [room] = await this.#query(loadedRow, sql, seq === undefined ? [id] : [seq, id]);
    return room;
  }

  /** The room that keeps another with these keys from being created. */
  async withKeyOf(keys: Pick<Header, 'seekKey' | 'key'>): Promise<FoundRoom | undefined> {
    const { seekKey, key } = keys;
    if (seekKey)
      return (await this.#rooms(`r.seek_key = ? AND r.status = 'waiting'`, [seekKey]))[0];
    const [room] = key ? await this.#rooms('r.key = ?', [key]) : [];
    if (room) await this.#secureReads();
    return room;
  }

  /** The room that holds a code, however long it has been idle. */
  async withCode(code: string): Promise<FoundRoom | undefined> {
    return (await this.#rooms('r.code = ?', [code]))[0];
  }

  /** The entries from `seq` on, that one included. After the first, only those within `maxBytes`. */
  async entries(roomId: string, seq: number, limit: number, maxBytes?: number): Promise<Entry[]> {
    if (maxBytes !== undefined) {
      const fitting = await this.#query(
        seqRow,
        `SELECT seq FROM (
           SELECT seq, sum(bytes) OVER (ORDER BY seq) AS total FROM (
             SELECT seq, ${ENTRY_BYTES} AS bytes
             FROM entries WHERE room = ${SERIAL} AND seq >= ?
             ORDER BY seq LIMIT ?
           ) AS sizes
         ) AS totals WHERE total <= ?`,
        [roomId, seq, limit, maxBytes],
      );
      return this.entries(roomId, seq, Math.max(fitting.length, 1));
    }
    return this.#query(
      entrySchema,
      `SELECT ${ENTRY.select('e')} FROM entries e
       WHERE e.room = ${SERIAL} AND e.seq >= ?
       ORDER BY e.seq LIMIT ?`,
      [roomId, seq, limit],
    );
  }

  /** The `seq` at which an action was applied, if it was. That is a promise that it is safe. */
  async findAction(roomId: string, actor: number, actionId: string): Promise<number | undefined> {
    const [seq] = await this.#query(
      seqRow,
      `SELECT seq FROM entries
       WHERE room = ${SERIAL} AND actor = ? AND action_id = ?`,
      [roomId, actor, actionId],
    );
    if (seq !== undefined) await this.#secureReads();
    return seq;
  }

  /** The last entry of each of these rooms that still exists. */
  async heads(ids: string[]): Promise<Map<string, Pick<Entry, 'seq' | 'tag'>>> {
    const rows = await this.#query(
      headRow,
      `SELECT r.id, e.seq, e.tag ${roomsAt(LAST_SEQ)} AND r.id ${this.database.inList}`,
      [JSON.stringify(ids)],
    );
    return new Map(rows.map(({ id, ...head }) => [id, head]));
  }

  /** The time of the latest entry of all, or 0. */
  async latestTime(): Promise<number> {
    const [latest] = await this.#query(
      timeRow,
      `SELECT max(e.at) AS at ${roomsAt(LAST_SEQ)}
       AND r.changed_at = (SELECT max(changed_at) FROM rooms)`,
      [],
    );
    return latest?.at ?? 0;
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

  list({ games, unlisted, order, limit, ...wanted }: Listing): Promise<FoundRoom[]> {
    const [further, direction] = order === 'oldest' ? ['>', 'ASC'] : ['<', 'DESC'];
    const filters = Object.entries({
      'r.game =': wanted.game,
      'r.status =': wanted.status,
      'r.collection =': wanted.collection,
      [`r.serial ${further}`]: wanted.cursor ?? undefined,
    });
    const given = filters.flatMap(([test, value]) =>
      value === undefined ? [] : [{ test, value }],
    );
    return this.#rooms(
      `${unlisted ? '' : 'r.listed AND'} ${this.#offered}
       ${given.map(({ test }) => `AND ${test} ?`).join(' ')}
       ORDER BY r.serial ${direction} LIMIT ?`,
      [JSON.stringify(games), ...given.map(({ value }) => value), limit],
    );
  }

  /** Listed, unfinished rooms, the most recently active first. */
  active(since: number, games: string[], limit: number): Promise<FoundRoom[]> {
    const only = games.length === 1 ? games[0] : undefined;
    return this.#rooms(
      `r.listed AND r.status <> 'finished' AND r.changed_at >= ?
       AND ${only === undefined ? this.#offered : 'r.game = ?'}
       ORDER BY r.changed_at DESC, r.serial DESC LIMIT ?`,
      [since, only ?? JSON.stringify(games), limit],
    );
  }

  /** Every room, oldest first. */
  all(afterSerial: number, limit: number): Promise<FoundRoom[]> {
    return this.#rooms('r.serial > ? ORDER BY r.serial LIMIT ?', [afterSerial, limit]);
  }

  /** Someone's rooms, newest first, from before the one with a given serial. */
  ownedBy(owner: string, limit: number, before = Number.MAX_SAFE_INTEGER): Promise<FoundRoom[]> {
    return this.#rooms(
      `r.serial IN (
         SELECT room FROM owners CROSS JOIN rooms WHERE serial = room AND ${LIVE}
         AND owner = ? AND room < ? ORDER BY room DESC LIMIT ?
       ) ORDER BY r.serial DESC`,
      [owner, before, limit],
    );
  }

  /** Until then, other servers on this database mark their finished rooms too. */
  async offerToReport(serverId: string, now: number, until: number): Promise<void> {
    if (!this.database.identity) return;
    await this.#query(
      idRow,
      `WITH lapsed AS (DELETE FROM reporters WHERE until < ? AND id <> ?)
       INSERT INTO reporters VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET until = excluded.until
       RETURNING id`,
      [now - LAPSED_MS, serverId, serverId, until],
    );
  }

  /** How many finished rooms the site has yet to be told of. */
  async countReports(): Promise<number> {
    const sql = 'SELECT count(*) AS count FROM rooms WHERE report_at IS NOT NULL';
    return (await this.#query(countRow, sql, []))[0] ?? 0;
  }

  /** Takes reports that are due, which no other server then does for a while. Gives their rooms. */
  claimReports(now: number, games: string[], limit: number): Promise<string[]> {
    const due = `report_at <= ? AND ${this.#offered} ORDER BY report_at LIMIT ?`;
    return this.#moveReports(now + REPORT_LEASE_MS, due, [now, JSON.stringify(games), limit]);
  }

  async postponeReports(ids: string[], until: number): Promise<void> {
    const owed = `id ${this.database.inList} AND report_at IS NOT NULL`;
    await this.#moveReports(until, owed, [JSON.stringify(ids)]);
  }

  async clearReport(id: string): Promise<void> {
    await this.#query(idRow, 'UPDATE rooms SET report_at = NULL WHERE id = ? RETURNING id', [id]);
  }

  /** The id of a room's rematch. Like `remove`, it works on a database that is not upgraded yet. */
  async rematchOf(id: string): Promise<string | undefined> {
    if (this.database.schema === 1) {
      const sql = 'SELECT next AS id FROM rooms WHERE id = ? AND next IS NOT NULL';
      return (await this.#query(idRow, sql, [id]))[0];
    }
    const metadata = (await this.load(id))?.head.metadata;
    return metadata ? readMetadata(metadata).next : undefined;
  }

  /** Deletes a room at once, and leaves its rows to `purge`. False if there was none. */
  async remove(id: string): Promise<boolean> {
    // A server of schema 1 would not know a marked room from any other.
    const start = this.database.schema === 1 ? 'DELETE FROM rooms WHERE' : `${MARK_DELETED} AND`;
    return (await this.#query(z.unknown(), `${start} id = ? RETURNING 1`, [id])).length > 0;
  }

  /**
   * Does as `remove` to at most `limit` rooms that were last active before a time, and whose
   * result is not owed to the site. Counts them.
   */
  async expire(which: 'waiting' | 'any', before: number, limit: number): Promise<number> {
    const idle = `changed_at < ? ${which === 'waiting' ? `AND status = 'waiting'` : ''}`;
    const marked = await this.#query(
      z.unknown(),
      `${MARK_DELETED} AND serial IN (WITH idle AS MATERIALIZED (
         SELECT serial FROM rooms WHERE ${idle} AND ${LIVE} AND ${REPORTED} ORDER BY changed_at LIMIT ?
         ${this.database.skipLocked ?? ''}
       ) SELECT serial FROM idle) RETURNING 1`,
      [before, limit],
    );
    return marked.length;
  }

  /** Removes a slice of the rows of deleted rooms, whoever deleted them. False if none were left. */
  async purge(): Promise<boolean> {
    if (this.database.schema === 1) return false;
    return purgeSlice((...query) => this.#query(...query), this.database.inList);
  }

  /** Rejects unless the database takes a write. Random bytes can be neither skipped nor packed. */
  async probe(bytes = 16): Promise<void> {
    const filler = randomBytes(bytes / 2).toString('hex');
    await this.#query(z.unknown(), 'UPDATE health SET filler = ? RETURNING 1', [filler]);
  }

  close(): Promise<void> {
    return this.database.close();
  }

  /** The concatenation keeps a planner from choosing an index by game for this weak filter. */
  get #offered(): string {
    return `r.game || '' ${this.database.inList}`;
  }

  #rooms(condition: string, parameters: Parameter[]): Promise<FoundRoom[]> {
    const sql = `SELECT ${ROOM_COLUMNS} ${roomsAt(LAST_SEQ)} AND ${condition}`;
    return this.#query(roomRow, sql, parameters);
  }

  /** It waits for no row, since a commit that locks the same rooms could deadlock with it. */
  #moveReports(until: number, condition: string, parameters: Parameter[]): Promise<string[]> {
    return this.#query(
      idRow,
      `UPDATE rooms SET report_at = ? WHERE serial IN (WITH owed AS MATERIALIZED (
         SELECT serial FROM rooms r WHERE ${condition} ${this.database.skipLocked ?? ''}
       ) SELECT serial FROM owed) RETURNING id`,
      [until, ...parameters],
    );
  }

  async #secureReads(): Promise<void> {
    await this.database.secureReads?.().catch(this.#fail);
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
