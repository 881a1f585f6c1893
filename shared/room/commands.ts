import type { BotLevel } from '../game/game.js';
import type { Step } from '../game/referee.js';
import type { Operation } from '../patch/operation.js';
import type { Metadata, RoomDocument } from './document.js';
import type { Entry, Snapshot } from './log.js';
import type { Person } from './people.js';

/** Whose action it is: a person's, or for bots and the site's code a seat's. */
export type Sender = Person | { seat: number | undefined; bot?: true };

/** A client's id is text. The site's own are kept apart, so that no player can use one up. */
export type ActionId = string | ['host', string];

export interface Act {
  type: 'act';
  by: Sender;
  id: ActionId;
  action: unknown;
  after?: number;
  /** The id of an action that has to be stored first. Only the store knows, so the server checks. */
  follows?: string;
}

export interface Sit extends Person {
  type: 'sit';
  name?: string;
  /** The client is only joining again, and nobody has asked it to sit down. */
  had?: { seat: number; seq: number };
  /** Takes no seat but one that is theirs already. */
  returning?: boolean;
  /** A quick match has led them here, and that never enters a running game. */
  matched?: boolean;
}

/** A seat, as long as it has not changed hands since the entry `after`. */
export interface SeatChoice {
  seat: number;
  after?: number;
}

export interface Remove extends Person, SeatChoice {
  type: 'remove';
}

export interface SeatBot extends Person, SeatChoice {
  type: 'bot';
  level: BotLevel;
}

/** What a room asks of itself when a time in its log has come. */
export interface Timed {
  type: 'wake' | 'begin' | 'lapse';
  /** On the server's clock. */
  dueAt: number;
}

/** All that can be asked of a room. */
export type Command =
  | Act
  | Timed
  | Sit
  | Remove
  | SeatBot
  | ({ type: 'leave' | 'start' | 'rematch' | 'decline-rematch' } & Person)
  | { type: 'resume' | 'roll-call' | 'close' };

export interface Chance {
  seed(): string;
  roomId(): string;
  tag(): number;
}

/** A seat's player, the host, or any viewer at all. */
export type Attendee = number | 'host' | 'anybody';

/** Who is connected. Of someone who may be on another server, neither is known. */
export interface Attendance {
  /** On this server. */
  isHere(who: Attendee): boolean;
  /** Since when they are known to be on no server. */
  goneSince(who: Attendee): number | null;
}

/** The rules hold an absence against someone only once it is certain. */
export const isGone = (attendance: Attendance, who: Attendee): boolean =>
  attendance.goneSince(who) !== null;

/** What the room rules know of the world. */
export interface Circumstances {
  now: number;
  chance: Chance;
  maxLogBytes: number;
  attendance: Attendance;
}

export type Changes = Partial<Metadata> & Partial<Pick<RoomDocument, 'status'>>;

/** What a rule wants written. */
export interface Draft {
  kind: NonNullable<Entry['kind']>;
  /** On the server's clock, unless it is now. */
  at?: number;
  /** What the game did, if it was asked. */
  step?: Step;
  /** What the room itself changes. */
  changes?: Changes;
  act?: { actor: number; id: ActionId; action: unknown };
  successor?: Decision;
}

/** The room as it will be once its new `head` is stored. */
export interface Decision extends Pick<Draft, 'step' | 'successor'> {
  room: Snapshot;
  /** What it changes in the state, if the two were compared. */
  operations?: Operation[];
  /** Those as JSON, or `null` where the whole state is as short. */
  patch?: string | null;
}
