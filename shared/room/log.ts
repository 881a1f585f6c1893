import { z } from 'zod';
import type { Game } from '../game/game.js';
import { readState, resultOf } from '../game/referee.js';
import { documentSchema, metadataSchema, type Metadata, type RoomDocument } from './document.js';

/** What is settled when a room is created. Each field is a column of `rooms`. */
export const headerSchema = z.object({
  id: z.string(),
  game: z.string(),
  /** JSON. */
  options: z.string(),
  listed: z.boolean(),
  open: z.boolean(),
  /** Groups rooms for the code that made them, such as the boards. */
  collection: z.string().nullable(),
  /** Set on a quick match. Only one waiting room can have a given one. */
  seekKey: z.string().nullable(),
  /** JSON: the host's name for the room. Only one room can have a given one. */
  key: z.string().nullable(),
  /** JSON that no client sees. */
  data: z.string().nullable(),
  createdAt: z.int(),
});

/** One line of a room's log. Each field is a column of `entries`. */
export const entrySchema = z.object({
  seq: z.int(),
  at: z.int(),
  /** Random. After a failover, two servers can hold different entries under one `seq`. */
  tag: z.int(),
  /** Entries that were written in schema 1 have none. */
  kind: z
    .enum(['create', 'sit', 'rename', 'leave', 'start', 'act', 'wake', 'rematch', 'close'])
    .nullable(),
  /** The latest entry that the game itself made, unless this is one. */
  gameSeq: z.int().nullable(),
  /** The seat that acted, or -1 where nobody owns one. With `actionId`, unique in the room. */
  actor: z.int().nullable(),
  /** JSON, so that any string at all survives any database. */
  actionId: z.string().nullable(),
  /** JSON. */
  action: z.string().nullable(),
  /** JSON. */
  events: z.string(),
  ...documentSchema.pick({ status: true, state: true, version: true }).shape,
  /** The rest of the document as JSON, if the entry changed it. */
  metadata: z.string().nullable(),
});

export type Header = z.output<typeof headerSchema>;
export type Entry = z.output<typeof entrySchema>;

/** A room at one entry of its log. It never changes: the next entry makes a new one. */
export interface Snapshot {
  game: Game;
  header: Header;
  head: Entry;
  document: RoomDocument;
}

export const readMetadata = (json: string): Metadata => metadataSchema.parse(JSON.parse(json));

/** The room after an entry. With no document before it, the entry has to carry the metadata. */
export function advance(
  { game, header, document: before }: Pick<Snapshot, 'game' | 'header'> & Partial<Snapshot>,
  head: Entry,
): Snapshot {
  const { status, state, version } = head;
  const metadata = head.metadata === null ? before : readMetadata(head.metadata);
  if (!metadata) throw new Error(`Entry ${head.seq} of room ${header.id} has nothing to build on.`);
  // A spread costs V8 a new object shape on every move.
  const document: RoomDocument = Object.assign({}, metadata, { status, state, version });
  if (status === 'finished' && document.result === undefined && game.result) {
    try {
      document.result = resultOf(game, readState(game, document));
    } catch {
      // The room ended before its game had a `result`, which need not fit so old a state.
    }
  }
  return { game, header, head, document };
}

/** The latest entry that the game itself made: its set-up, an action or a wake. */
export const gameSeqOf = ({ head }: Snapshot): number => head.gameSeq ?? head.seq;
