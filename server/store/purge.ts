import { z } from 'zod';
import type { Parameter } from './database.js';
import { ENTRY_BYTES } from './rows.js';

/** However small an entry is, deleting it may rewrite a page of the table and one of an index. */
const PAGES_BYTES = 8192;
const SLICE = { rooms: 20, entries: 256, bytes: 256 * PAGES_BYTES };

/** Between slices, so that the moves get their turn. */
export const SLICE_REST_MS = 10;

export type Query = <Row>(row: z.ZodType<Row>, sql: string, values: Parameter[]) => Promise<Row[]>;

const deletedRow = z.object({ serial: z.int(), id: z.string() });
const sizeRow = z.object({ seq: z.int(), bytes: z.int() });

/**
 * Removes a bounded part of what is left of deleted rooms: several short logs, or the start of a long
 * one. False if nothing was left. Servers that do this at once at worst choose the same rows.
 */
export async function purgeSlice(query: Query, inList: string): Promise<boolean> {
  const rooms = await query(
    deletedRow,
    'SELECT serial, id FROM rooms WHERE deleted ORDER BY serial LIMIT ?',
    [SLICE.rooms],
  );
  const whole: string[] = [];
  let space = SLICE.bytes;
  for (const { serial, id } of rooms) {
    const sizes = await query(
      sizeRow,
      `SELECT seq, ${ENTRY_BYTES} AS bytes FROM entries WHERE room = ? ORDER BY seq LIMIT ?`,
      [serial, SLICE.entries],
    );
    const last = sizes.find(({ bytes }) => (space -= bytes + PAGES_BYTES) <= 0);
    if (!last) {
      whole.push(id);
      continue;
    }
    if (whole.length > 0) break;
    const sql = 'DELETE FROM entries WHERE room = ? AND seq <= ? RETURNING 1';
    await query(z.unknown(), sql, [serial, last.seq]);
    return true;
  }
  if (whole.length === 0) return false;
  const sql = `DELETE FROM rooms WHERE id ${inList} RETURNING 1`;
  await query(z.unknown(), sql, [JSON.stringify(whole)]);
  return true;
}
