import { z } from 'zod';
import type { Game } from '../game/game.js';
import { readState, resultOf } from '../game/referee.js';
import { documentSchema, metadataSchema, type Metadata, type RoomDocument } from './document.js';
import { fromWhole, withPatches, type Kept, type Trail } from './state.js';

/** What a row and its indexes take, besides the texts. */
const ROW_BYTES = 100;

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
  /** JSON: the site's name for the room. Only one room can have a given one. */
  key: z.string().nullable(),
  /** JSON that no client sees. */
  data: z.string().nullable(),
  /** Stands for the address that made the room, and that answers for what it stores. */
  creator: z.string().nullable(),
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
    .enum([
      'create',
      'sit',
      'rename',
      'leave',
      'start',
      'act',
      'wake',
      'rematch',
      'close',
      'join',
      'bot',
      'away',
      'return',
      'pause',
      'resume',
    ])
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
  ...documentSchema.pick({ status: true, version: true }).shape,
  /** JSON: the whole state, or with `wholeSeq` a patch to the one before. */
  state: z.string(),
  /** The latest entry that holds a whole state, unless this is one. */
  wholeSeq: z.int().nullable(),
  /** The rest of the document as JSON, if the entry changed it. */
  metadata: z.string().nullable(),
  /** The size of the log up to here, not counting what schema 1 wrote. */
  logBytes: z.int(),
});

export type Header = z.output<typeof headerSchema>;
export type Entry = z.output<typeof entrySchema>;

/** A room at one entry of its log. It never changes: the next entry makes a new one. */
export interface Snapshot {
  game: Game;
  header: Header;
  head: Entry;
  document: RoomDocument;
  trail: Trail;
}

export const readMetadata = (json: string): Metadata => metadataSchema.parse(JSON.parse(json));

type Base = Pick<Snapshot, 'game' | 'header'> & Partial<Snapshot>;

/** The room after an entry. With no document before it, the entry has to be whole. */
export function advance(base: Base, head: Entry): Snapshot {
  const { document, trail } = base;
  if (head.wholeSeq === null) {
    return around(
      base,
      head,
      fromWhole(head.state, head.gameSeq === null ? undefined : document?.state),
    );
  }
  if (!document || !trail) throw nothingToBuildOn(base, head);
  return around(base, head, withPatches({ state: document.state, trail }, [head.state]));
}

/** The room at an entry that has the metadata. `earlier` are the states from its `wholeSeq` on. */
export function restore(base: Base, head: Entry, earlier: string[]): Snapshot {
  const [whole, ...patches] = earlier;
  if (head.wholeSeq === null) return advance(base, head);
  if (!whole || earlier.length !== head.seq - head.wholeSeq) throw nothingToBuildOn(base, head);
  return around(base, head, withPatches(fromWhole(whole), [...patches, head.state]));
}

const nothingToBuildOn = ({ header }: Base, { seq }: Entry): Error =>
  new Error(`Entry ${seq} of room ${header.id} has nothing to build on.`);

function around(base: Base, head: Entry, { state, trail }: Kept): Snapshot {
  const { game, header, document: before } = base;
  const { status, version } = head;
  const metadata = head.metadata === null ? before : readMetadata(head.metadata);
  if (!metadata) throw nothingToBuildOn(base, head);
  // A spread costs V8 a new object shape on every move.
  const document: RoomDocument = Object.assign({}, metadata, { status, state, version });
  if (status === 'finished' && document.result === undefined && game.result) {
    try {
      document.result = resultOf(game, readState(game, document));
    } catch {
      // The room ended before its game had a `result`, which need not fit so old a state.
    }
  }
  return { game, header, head, document, trail };
}

/** About what an entry takes in a database. It counts a character as a byte. */
export const bytesOf = ({ state, events, action, actionId, metadata }: Entry): number =>
  ROW_BYTES +
  state.length +
  events.length +
  (action?.length ?? 0) +
  2 * (actionId?.length ?? 0) +
  (metadata?.length ?? 0);

/** The latest entry that the game itself made: its set-up, or what one of its rules gave. */
export const gameSeqOf = ({ head }: Snapshot): number => head.gameSeq ?? head.seq;
