import { z } from 'zod';
import { entrySchema, headerSchema } from '../../shared/room/log.js';
import type { Parameter } from './database.js';
import { summarySchema, type LoadedRoom, type StoredRoom } from './records.js';

/** The columns that hold one kind of record: `actionId` is in `action_id`. */
class Columns<Fields extends Record<string, Parameter | boolean>> {
  readonly names: string[];
  readonly #fields: (keyof Fields & string)[];

  constructor(schema: { keyof(): { options: (keyof Fields & string)[] } } & z.ZodType<Fields>) {
    this.#fields = schema.keyof().options;
    this.names = this.#fields.map((field) => field.replace(/[A-Z]/g, '_$&').toLowerCase());
  }

  /** For a SELECT whose rows have the record's own names. `sql` stands in for some columns. */
  select(table: string, sql: Partial<Record<keyof Fields, string>> = {}): string {
    return this.#fields
      .map((field, n) => `${sql[field] ?? `${table}.${this.names[n] ?? ''}`} AS "${field}"`)
      .join(', ');
  }

  /** In the order of `names`. Both databases take a number for a boolean. */
  values(record: Fields): Parameter[] {
    return this.#fields.map((field) => {
      const value: Parameter | boolean = record[field] ?? null;
      return typeof value === 'boolean' ? Number(value) : value;
    });
  }

  byName(record: Fields): Record<string, unknown> {
    const values = this.values(record);
    return Object.fromEntries(this.names.map((name, n) => [name, values[n]]));
  }
}

export const HEADER = new Columns(headerSchema);
export const SUMMARY = new Columns(summarySchema);
export const ENTRY = new Columns(entrySchema);

/** Both databases know the length of a text without reading it. */
export const ENTRY_BYTES = `octet_length(state) + octet_length(events)
  + coalesce(octet_length(action), 0) + coalesce(octet_length(metadata), 0)`;

export const LATEST_METADATA = `(SELECT metadata FROM entries
  WHERE room = e.room AND seq <= e.seq AND metadata IS NOT NULL ORDER BY seq DESC LIMIT 1)`;

/** Of a room `r` at its entry `e`, whose status then stands for the summary's. */
export const ROOM_COLUMNS = `r.serial, r.due_at AS "dueAt", r.changed_at AS "changedAt",
  r.report_at AS "reportAt", r.code, ${HEADER.select('r')}, ${ENTRY.select('e', { metadata: LATEST_METADATA })}`;

/** No JSON that Parlour writes has a line break. */
export const EARLIER_COLUMN = `(SELECT string_agg(state, '\n') FROM (
  SELECT state FROM entries WHERE room = e.room AND seq >= e.whole_seq AND seq < e.seq ORDER BY seq
) AS trail) AS earlier`;

export interface FoundRoom extends StoredRoom {
  /** Rooms are numbered in the order of their creation. */
  serial: number;
}

// SQLite has no booleans.
const headerRow = headerSchema.extend({ listed: z.coerce.boolean(), open: z.coerce.boolean() });

export const roomRow = z.looseObject({ serial: z.int() }).transform((row): FoundRoom => ({
  serial: row.serial,
  header: headerRow.parse(row),
  summary: summarySchema.parse(row),
  head: entrySchema.parse(row),
}));

export const loadedRow = z
  .looseObject({ earlier: z.string().nullable() })
  .transform((row): FoundRoom & LoadedRoom => ({
    ...roomRow.parse(row),
    earlier: row.earlier?.split('\n') ?? [],
  }));
