import { z } from 'zod';
import { BOT_LEVELS, type ActionOf, type Game, type OptionsInputOf } from '../game/game.js';
import type { ErrorBody } from './errors.js';
import type { HistoryPage, Joined } from './events.js';
import { MAX_UPDATES_PER_PAGE } from './limits.js';
import { brokenNameRule, tidyName } from './names.js';
import type { RoomPage } from './http.js';
import type { OwnRoom, Room } from './room.js';

const roomId = z.string();
const game = z.string();
const options = z.unknown().optional().describe('The game’s options. Each has a default.');

const name = z
  .string()
  .overwrite(tidyName)
  .superRefine((text, context) => {
    const rule = brokenNameRule(text);
    if (rule) context.addIssue(rule);
  })
  .transform((text) => text || undefined)
  .optional();

// Strict, since a misspelt `listed` would make a private room public.
export const createRequest = z.strictObject({
  game,
  options,
  listed: z.boolean().optional(),
  open: z.boolean().optional(),
  code: z
    .boolean()
    .optional()
    .describe('Gives the room a code, and by default leaves it unlisted.'),
  bots: z
    .record(z.string(), z.enum(BOT_LEVELS))
    .optional()
    .describe('By seat number. `others` stands for the rest, but for seat 0.'),
});

/** Asks for patches in place of whole states. */
const patches = z.boolean().optional();

export const joinRequest = z.object({
  roomId,
  /** `returning` gives back a seat that the token already owns, and otherwise watches. */
  as: z.enum(['player', 'spectator', 'returning']),
  name,
  patches,
  /** For joining again after a drop: the seat that the client had, and the last `seq` that it saw. */
  had: z.object({ seat: z.int().min(0), seq: z.int().min(0) }).optional(),
});

export const matchRequest = z.object({ game, options, name, patches });

const actionId = z.string().min(1).max(64);

export const actRequest = z.object({
  roomId,
  id: actionId,
  action: z.unknown(),
  after: z.int().min(0).optional(),
  /** The id of an action that has to be stored before this one can be. */
  follows: actionId.optional(),
});

export const leaveRequest = z.object({
  roomId,
  /** Keeps a seat in a room that still waits for players. */
  keepSeat: z.boolean().optional(),
});

export const removeRequest = z.object({
  roomId,
  seat: z.int().min(0),
  after: z.int().min(0).optional(),
});

export const botRequest = removeRequest.extend({ level: z.enum(BOT_LEVELS) });

export const startRequest = z.object({ roomId });

export const signalRequest = z.object({ roomId, data: z.unknown().optional() });

export const rematchRequest = z.object({ roomId, want: z.boolean().default(true) });

export const cursor = z
  .string()
  .regex(/^\d{1,15}$/, 'not one that a page gave')
  .transform(Number)
  .nullish();

export const mineRequest = z.object({
  cursor,
  /** Also the rooms that the caller made or moved in without a seat. */
  all: z.boolean().optional(),
});

export const historyRequest = z.object({
  roomId,
  after: z.int().min(-1).default(-1),
  limit: z.int().min(1).max(MAX_UPDATES_PER_PAGE).default(MAX_UPDATES_PER_PAGE),
  patches,
});

export interface CreateRequest<G extends Game = Game> extends z.input<typeof createRequest> {
  options?: OptionsInputOf<G>;
}

export interface MatchRequest<G extends Game = Game> extends z.input<typeof matchRequest> {
  options?: OptionsInputOf<G>;
}

export interface ActRequest<G extends Game = Game> extends z.input<typeof actRequest> {
  action: ActionOf<G>;
}

export type Role = z.input<typeof joinRequest>['as'];

/** Every Socket.IO request, with its payload and the fields of its answer. */
export interface Requests<G extends Game = Game> {
  'room:create': { payload: CreateRequest<G>; answer: { room: Room<G> } };
  'room:join': { payload: z.input<typeof joinRequest>; answer: Joined<G> };
  'room:match': { payload: MatchRequest<G>; answer: Joined<G> };
  'room:act': { payload: ActRequest<G>; answer: { seq: number } };
  'room:leave': { payload: z.input<typeof leaveRequest>; answer: object };
  'room:remove': { payload: z.input<typeof removeRequest>; answer: object };
  'room:bot': { payload: z.input<typeof botRequest>; answer: object };
  'room:start': { payload: z.input<typeof startRequest>; answer: object };
  'room:signal': { payload: z.input<typeof signalRequest>; answer: object };
  'room:rematch': { payload: z.input<typeof rematchRequest>; answer: object };
  'room:history': {
    payload: z.input<typeof historyRequest>;
    answer: HistoryPage<G>;
  };
  'room:mine': { payload: z.input<typeof mineRequest>; answer: RoomPage<OwnRoom<number | null>> };
  'server:time': { payload: object; answer: { now: number } };
}

export type Answer<Fields> = ({ ok: true } & Fields) | { ok: false; error: ErrorBody };

/** As a client sees them that does not ask for `all` its rooms, and so has a seat in each. */
interface PlainRequests extends Omit<Requests, 'room:mine'> {
  'room:mine': { payload: object; answer: RoomPage<OwnRoom> };
}

export type ClientEvents = {
  [Name in keyof PlainRequests]: (
    payload: PlainRequests[Name]['payload'],
    answer: (answer: Answer<PlainRequests[Name]['answer']>) => void,
  ) => void;
};
