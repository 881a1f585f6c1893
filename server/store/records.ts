import { z } from 'zod';
import { agendaOf, type Agenda } from '../../shared/room/agenda.js';
import type { Decision } from '../../shared/room/commands.js';
import { statusSchema } from '../../shared/room/document.js';
import { readMetadata, type Entry, type Header, type Snapshot } from '../../shared/room/log.js';

const MINUTE_MS = 60_000;

/** How long a server has a finished room's report to itself, unless it asks for longer. */
export const REPORT_LEASE_MS = 3000;

/** An index of a room's log, kept beside its header so that rooms can be searched. */
export const summarySchema = z.object({
  status: statusSchema,
  /** When a timer or a bot is next due. */
  dueAt: z.int().nullable(),
  /** The time of the last entry, rounded down so that most entries leave it alone. */
  changedAt: z.int(),
  /** When the site is next to be told that the room has finished. Writing `null` leaves it as it is. */
  reportAt: z.int().nullable(),
  /** Only one room has a given one, until it passes it to its rematch. An update can only clear it. */
  code: z.string().nullable(),
});

export type Summary = z.output<typeof summarySchema>;

export interface StoredRoom {
  header: Header;
  summary: Summary;
  /** With the metadata that held at that entry, whichever entry wrote it. */
  head: Entry;
}

/** With all that its state is made from. */
export interface LoadedRoom extends StoredRoom {
  /** If the head is a patch: the latest whole state before it, and the patches between them. */
  earlier: string[];
}

/** An entry, and the tag of the one before it. No other base will do. */
export interface Append {
  roomId: string;
  baseTag: number;
  entry: Entry;
}

/** Stored whole or not at all. A rematch both appends and creates, a room whose only key is the code that the append frees. */
export interface Change {
  append?: Append;
  /** Of the room that is appended to, if it changes. */
  summary?: Summary | null;
  create?: StoredRoom;
}

/** Gives `before` itself for as long as that still holds. */
export function summarise({ head, document }: Snapshot, agenda: Agenda, before?: Summary): Summary {
  const { status, at } = head;
  const dueAt = agenda.botsToMove.length > 0 ? at : (agenda.timed?.dueAt ?? null);
  const changedAt = at - (at % MINUTE_MS);
  const code = (document.next === undefined && (before ?? document).code) || null;
  const holds =
    before?.status === status &&
    before.dueAt === dueAt &&
    before.changedAt === changedAt &&
    before.code === code;
  return holds ? before : { status, dueAt, changedAt, reportAt: null, code };
}

/** For the entry that ends a room, if the site wants to know of that. */
export const withReport = (summary: Summary, { head }: Snapshot): Summary => ({
  ...summary,
  reportAt: head.at + REPORT_LEASE_MS,
});

/** A rematch takes the code that the room `before` it held. */
export function creationOf(
  created: Decision,
  maxLogBytes: number,
  reported = false,
  before?: Summary,
): StoredRoom {
  const { room } = created;
  const { header, head } = room;
  const summary = {
    ...summarise(room, agendaOf(created, maxLogBytes)),
    ...(before && { code: before.code }),
  };
  const owed = reported && head.status === 'finished';
  return { header, head, summary: owed ? withReport(summary, room) : summary };
}

/** Keeps a member apart from the same person as a seat's owner, so that either can be looked up. */
export const asMember = (owner: string): string => `+${owner}`;

/** Whose room it is after this entry, or `null` if it leaves that as it was. */
export function ownersAfter({ metadata }: Entry): string[] | null {
  if (metadata === null) return null;
  const { seats, members = [] } = readMetadata(metadata);
  return [...seats.flatMap((seat) => seat?.owner ?? []), ...members.map(asMember)];
}
