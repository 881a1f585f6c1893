import { z } from 'zod';
import type { Status } from '../../shared/protocol/index.js';
import {
  publicMetadataSchema,
  publicSeatSchema,
  statusSchema,
} from '../../shared/room/document.js';
import { userIdOf } from '../../shared/room/people.js';
import { fromWhole, withPatches, type Kept } from '../../shared/room/state.js';
import type { Database, Parameter } from './database.js';
import { LATEST_METADATA } from './rows.js';

/** Small steps, so that no query runs for long beside a server, or fills the memory. */
const AT_ONCE = { rooms: 1000, entries: 500, states: 25 };

/** SQL for what schema 1 had elsewhere, or not at all. `r` is a room, and `e` one of its entries. */
const SCHEMA_1 = {
  live: 'true',
  key: 'NULL',
  data: 'NULL',
  kind: 'NULL',
  wholeSeq: 'NULL',
  changes: `'{"seats":' || coalesce(e.seats, CASE WHEN e.next IS NOT NULL THEN r.seats END)
    || coalesce(',"next":"' || e.next || '"', '') || '}'`,
  metadata: `'{"seats":' || r.seats || coalesce(',"next":"' || r.next || '"', '') || '}'`,
};

const CURRENT: typeof SCHEMA_1 = {
  live: 'r.deleted IS NOT TRUE',
  key: 'r.key',
  data: 'r.data',
  kind: 'e.kind',
  wholeSeq: 'e.whole_seq',
  changes: 'e.metadata',
  metadata: LATEST_METADATA,
};

const json = z
  .string()
  .nullable()
  .transform((text): unknown => (text === null ? undefined : JSON.parse(text)));

const seatSchema = publicSeatSchema
  .extend({ owner: z.string().optional() })
  .transform(({ owner, ...seat }) => ({ ...seat, user: userIdOf(owner) ?? undefined }));

/** What the host may see. Parsing with it drops the rest, such as the hashes of tokens. */
const metadataSchema = publicMetadataSchema.extend({
  seats: z.array(seatSchema.nullable()),
});

const roomRow = z
  .object({
    id: z.string(),
    game: z.string(),
    status: statusSchema,
    seq: z.int(),
    at: z.int(),
    createdAt: z.int(),
    listed: z.coerce.boolean(),
    open: z.coerce.boolean(),
    collection: z.string().nullable(),
    key: json,
    options: json,
    metadata: json.pipe(metadataSchema),
  })
  .transform(({ metadata, ...room }) => ({ ...room, ...metadata }));

const entryRow = z.object({
  seq: z.int(),
  at: z.int(),
  kind: z.string().nullable(),
  status: statusSchema,
  // Where nobody owns a seat, the actor is -1.
  seat: z
    .int()
    .nullable()
    .transform((actor) => (actor === null || actor < 0 ? undefined : actor)),
  actionId: json,
  action: json,
  events: json.pipe(z.array(z.unknown())),
  changes: json.pipe(metadataSchema.optional()),
  stored: z.string().nullable(),
  wholeSeq: z.int().nullable(),
});

const serialsRow = z.object({ first: z.int().nullable(), last: z.int().nullable() });
const detailsRow = z.object({ data: json, wholeSeq: z.int().nullable() });

export type InspectedRoom = z.output<typeof roomRow>;
export type WholeRoom = InspectedRoom & { data: unknown; state: unknown };
export type InspectedEntry = Omit<z.output<typeof entryRow>, 'stored' | 'wholeSeq'> & {
  state?: unknown;
};

export interface RoomFilter {
  game?: string;
  status?: Status;
  collection?: string;
  order: 'newest' | 'oldest';
}

/** Reads rooms as they are stored, for their host. It needs no game, and takes every schema. */
export class Inspector {
  readonly #sql: typeof CURRENT;

  constructor(private readonly database: Database) {
    this.#sql = database.schema === 1 ? SCHEMA_1 : CURRENT;
  }

  async *rooms({ order, game, status, collection }: RoomFilter): AsyncGenerator<InspectedRoom> {
    const given = Object.entries({ game, status, collection }).flatMap(([column, value]) =>
      value === undefined ? [] : [{ column, value }],
    );
    // The concatenation keeps a planner to the index by serial.
    const condition = `r.serial BETWEEN ? AND ?
      ${given.map(({ column }) => `AND r.${column} || '' = ?`).join(' ')}
      ORDER BY r.serial ${order === 'oldest' ? 'ASC' : 'DESC'}`;
    for (const start of await this.#stretches(order)) {
      const end = start + AT_ONCE.rooms - 1;
      yield* await this.#rooms(condition, [start, end, ...given.map(({ value }) => value)]);
    }
  }

  async room(id: string): Promise<WholeRoom | undefined> {
    const [room] = await this.#rooms('r.id = ?', [id]);
    if (!room) return undefined;
    const { data, wholeSeq } = this.#sql;
    const [details] = await this.#entries(
      detailsRow,
      `${data} AS data, ${wholeSeq} AS "wholeSeq"`,
      [id, room.seq, room.seq],
    );
    let state: unknown;
    for await (const entry of this.log(room, true, details?.wholeSeq ?? room.seq))
      ({ state } = entry);
    return { ...room, data: details?.data, state };
  }

  /** The entries up to the room's `seq`. States can be made only from a whole one on. */
  async *log(room: InspectedRoom, withStates: boolean, from = 0): AsyncGenerator<InspectedEntry> {
    const { kind, changes, wholeSeq } = this.#sql;
    const columns = `e.seq, e.at, ${kind} AS kind, e.status, e.actor AS seat,
      e.action_id AS "actionId", e.action, e.events, ${changes} AS changes,
      ${withStates ? 'e.state' : 'NULL'} AS stored, ${wholeSeq} AS "wholeSeq"`;
    const step = withStates ? AT_ONCE.states : AT_ONCE.entries;
    let kept: Kept | undefined;
    for (let first = from; first <= room.seq; first += step) {
      const last = Math.min(first + step - 1, room.seq);
      const rows = await this.#entries(entryRow, columns, [room.id, first, last]);
      if (rows.length <= last - first) throw new Error('the room was deleted meanwhile');
      for (const { stored, wholeSeq: builtOn, ...entry } of rows) {
        if (stored !== null) {
          kept = kept && builtOn !== null ? withPatches(kept, [stored]) : fromWhole(stored);
        }
        yield { ...entry, state: kept?.state.value };
      }
    }
  }

  /** The first serial of each stretch of rooms. */
  async #stretches(order: RoomFilter['order']): Promise<number[]> {
    const [serials] = await this.#query(
      serialsRow,
      'SELECT (SELECT min(serial) FROM rooms) AS first, (SELECT max(serial) FROM rooms) AS last',
      [],
    );
    const [first, last] = [serials?.first ?? 0, serials?.last ?? 0];
    const length = Math.floor((last - first) / AT_ONCE.rooms) + 1;
    const starts = Array.from({ length }, (_, n) => first + n * AT_ONCE.rooms);
    return order === 'oldest' ? starts : starts.reverse();
  }

  #rooms(condition: string, parameters: Parameter[]): Promise<InspectedRoom[]> {
    const { key, metadata, live } = this.#sql;
    return this.#query(
      roomRow,
      `SELECT r.id, r.game, e.status, e.seq, e.at, r.created_at AS "createdAt", r.listed, r.open,
         r.collection, ${key} AS key, r.options, ${metadata} AS metadata
       FROM rooms r CROSS JOIN entries e WHERE ${live} AND e.room = r.serial
       AND e.seq = (SELECT max(seq) FROM entries WHERE room = r.serial) AND ${condition}`,
      parameters,
    );
  }

  #entries<Row>(
    row: z.ZodType<Row>,
    columns: string,
    range: [roomId: string, first: number, last: number],
  ): Promise<Row[]> {
    const sql = `SELECT ${columns} FROM rooms r CROSS JOIN entries e
      WHERE r.id = ? AND e.room = r.serial AND e.seq BETWEEN ? AND ? ORDER BY e.seq`;
    return this.#query(row, sql, range);
  }

  async #query<Row>(row: z.ZodType<Row>, sql: string, parameters: Parameter[]): Promise<Row[]> {
    return (await this.database.query(sql, parameters)).map((columns) => row.parse(columns));
  }
}
