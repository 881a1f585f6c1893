import { z } from 'zod';
import type { EventOf, Game, SignalOf, ViewOf } from '../game/game.js';
import type { Operation } from '../patch/operation.js';
import { publicMetadataSchema } from '../room/document.js';
import { momentSchema, roomSchema, type Room } from './room.js';

/** It has a field of the metadata only when that has changed. */
const updateSchema = z.object({
  roomId: z.string(),
  ...momentSchema.shape,
  events: z.array(z.unknown()),
  ...publicMetadataSchema.partial().shape,
});

export interface Update<G extends Game = Game> extends z.output<typeof updateSchema> {
  state: ViewOf<G>;
  events: EventOf<G>[];
}

const operationSchema = z.union([
  z.object({ op: z.enum(['add', 'replace']), path: z.string(), value: z.unknown() }),
  z.object({ op: z.literal('remove'), path: z.string() }),
]) satisfies z.ZodType<Operation>;

/** An update for a client that has asked for `patches`. */
const patchSchema = updateSchema.pick({ roomId: true, seq: true, at: true, events: true }).extend({
  patch: z.array(operationSchema).describe('A JSON Patch to the room, but for `seq` and `at`.'),
});

export interface RoomPatch<G extends Game = Game> extends z.output<typeof patchSchema> {
  events: EventOf<G>[];
  /** The action's id, for the connection that sent it. */
  id?: string;
}

/** A page of a room's past. For a client that has asked for `patches`, `updates` is empty. */
export const historySchema = z.object({
  updates: z.array(updateSchema),
  room: roomSchema.optional().describe('With `patches`: the room at the start of the page.'),
  patches: z.array(patchSchema).optional().describe('With `patches`: one for each later entry.'),
});

export interface HistoryPage<G extends Game = Game> extends z.output<typeof historySchema> {
  updates: Update<G>[];
  room?: Room<G>;
  patches?: RoomPatch<G>[];
}

export interface Joined<G extends Game = Game> {
  seat: number | null;
  /** Whether this viewer hosts the room, seated or not. */
  host: boolean;
  /** The host has removed this viewer, who can only watch. */
  removed?: true;
  room: Room<G>;
  now: number;
}

export interface Presence {
  roomId: string;
  online: boolean[];
  spectators: number;
  /** The room's host is known to be offline. */
  hostAway?: true;
}

export interface Signal<G extends Game = Game> {
  roomId: string;
  /** The sender's, or `null` if they watch. */
  seat: number | null;
  /** Whether the sender hosts the room. */
  host: boolean;
  data: SignalOf<G>;
}

/** `server:sending` comes ahead of a large message, if a client has asked with `auth.sizeNotices`. */
export interface SizeNotice {
  /** In characters of JSON. */
  length: number;
}

/** `server:user` begins each connection to a server that has users. An id never reaches a client. */
export interface Greeting {
  user: { name?: string } | null;
}

export interface ServerEvents {
  'server:user': (greeting: Greeting) => void;
  'room:update': (update: Update) => void;
  'room:patch': (patch: RoomPatch) => void;
  /** Replaces all that the connection knew of the room. */
  'room:sync': (joined: Joined) => void;
  'room:presence': (presence: Presence) => void;
  'room:signal': (signal: Signal) => void;
}
