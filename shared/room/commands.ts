import type { Step } from '../game/referee.js';
import type { Operation } from '../patch/operation.js';
import type { Metadata, RoomDocument } from './document.js';
import type { Entry, Snapshot } from './log.js';
import type { Person } from './people.js';

/** Whose action it is: a person's, or for bots and the host's code a seat's. */
export type Sender = Person | { seat: number | undefined };

/** A client's id is text. The host's own are kept apart, so that no player can use one up. */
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
}

export interface Remove extends Person {
  type: 'remove';
  seat: number;
  after?: number;
}

/** What a room asks of itself when the time has come. */
export interface Timed {
  type: 'wake';
  dueAt: number;
}

/** All that can be asked of a room. */
export type Command =
  | Act
  | Timed
  | Sit
  | Remove
  | ({ type: 'leave' | 'rematch' | 'decline-rematch' } & Person)
  | { type: 'close' };

export interface Chance {
  seed(): string;
  roomId(): string;
  tag(): number;
}

/** What the room rules know of the world. */
export interface Circumstances {
  now: number;
  chance: Chance;
  maxLogBytes: number;
  isOnline(seat: number): boolean;
}

/** What a rule wants written. */
export interface Draft {
  kind: NonNullable<Entry['kind']>;
  /** What the game did, if it was asked. */
  step?: Step;
  /** What the room itself changes. */
  changes?: Partial<Metadata> & Partial<Pick<RoomDocument, 'status'>>;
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
