import { z } from 'zod';
import { botLevel, status } from '../../shared/protocol/requests.js';
import type { Entry, Seats, StoredRoom } from './records.js';

// Drivers differ in how they give big integers and booleans.
export const integer = z.coerce.number();
const flag = z.coerce.boolean();

export const seatList = z.array(
  z
    .object({
      name: z.string(),
      owner: z.string().optional(),
      bot: botLevel.optional(),
      rematch: z.literal(true).optional(),
    })
    .nullable(),
);
const seats = z.string().transform((json): Seats => seatList.parse(JSON.parse(json)));

export const ENTRY_COLUMNS = `r.id, e.seq, e.at, e.status, e.version, e.state, e.events,
  e.actor, e.action_id, e.action, e.seats, e.next`;

export const ROOM_COLUMNS = `${ENTRY_COLUMNS}, r.serial, r.game, r.options, r.listed, r.open,
  r.collection, r.seek_key, r.created_at, r.seats AS room_seats, r.next AS room_next, r.due_at,
  r.active_at`;

const entryColumns = z.object({
  id: z.string(),
  seq: integer,
  at: integer,
  status,
  version: integer,
  state: z.string(),
  events: z.string(),
  actor: integer.nullable(),
  action_id: z.string().nullable(),
  action: z.string().nullable(),
  seats: seats.nullable(),
  next: z.string().nullable(),
});

function toEntry(row: z.output<typeof entryColumns>): Entry {
  const { seq, at, status, version, state, events, actor, action, seats, next } = row;
  const [roomId, actionId] = [row.id, row.action_id];
  return { roomId, seq, at, status, version, state, events, actor, actionId, action, seats, next };
}

export const entryRow = entryColumns.transform(toEntry);

export interface FoundRoom extends StoredRoom {
  /** Rooms are numbered in the order of their creation. */
  serial: number;
}

export const roomRow = entryColumns
  .extend({
    serial: integer,
    game: z.string(),
    options: z.string(),
    listed: flag,
    open: flag,
    collection: z.string().nullable(),
    seek_key: z.string().nullable(),
    created_at: integer,
    room_seats: seats,
    room_next: z.string().nullable(),
    due_at: integer.nullable(),
    active_at: integer,
  })
  .transform((row): FoundRoom => ({
    serial: row.serial,
    header: {
      id: row.id,
      game: row.game,
      options: row.options,
      listed: row.listed,
      open: row.open,
      collection: row.collection,
      seekKey: row.seek_key,
      createdAt: row.created_at,
    },
    summary: {
      status: row.status,
      seats: row.room_seats,
      next: row.room_next,
      dueAt: row.due_at,
      activeAt: row.active_at,
    },
    head: toEntry(row),
  }));
