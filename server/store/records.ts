import type { Seat, Status } from '../../shared/protocol/index.js';

export interface StoredSeat extends Seat {
  /** The hash of the owner's token. A bot has none. */
  owner?: string;
}

export type Seats = (StoredSeat | null)[];

/** What never changes about a room. */
export interface Header {
  id: string;
  game: string;
  /** JSON. */
  options: string;
  listed: boolean;
  open: boolean;
  /** Groups the rooms that one API made, such as the boards. */
  collection: string | null;
  /** Set on a quick match. Only one waiting room can have a given key. */
  seekKey: string | null;
  createdAt: number;
}

/** One line of a room's log: a change and its result. */
export interface Entry {
  roomId: string;
  seq: number;
  at: number;
  status: Status;
  /** The version of the game that wrote `state`. */
  version: number;
  /** JSON, serialised once for the log and the wire. */
  state: string;
  /** JSON. */
  events: string;
  /** The seat that acted, or -1 in an open room. With `actionId`, unique within the room. */
  actor: number | null;
  /** JSON, so that any string at all survives any database. */
  actionId: string | null;
  /** JSON. */
  action: string | null;
  /** Only when they changed. */
  seats: Seats | null;
  /** Only on the entry that created the rematch. */
  next: string | null;
}

/** What the log amounts to, kept beside the header so that rooms can be searched. */
export interface Summary {
  status: Status;
  seats: Seats;
  next: string | null;
  /** When a timer or a bot is next due. */
  dueAt: number | null;
  /** The time of the last entry, rounded down so that most entries leave it alone. */
  activeAt: number;
}

export interface StoredRoom {
  header: Header;
  summary: Summary;
  head: Entry;
}

/** Stored whole or not at all. A rematch has both parts. */
export interface Change {
  append?: { entry: Entry; summary: Summary | null };
  create?: StoredRoom;
}
