import { z } from 'zod';
import { BOT_LEVELS, resultSchema } from '../game/game.js';
import type { Json } from '../patch/json.js';

export const statusSchema = z.enum(['waiting', 'playing', 'finished']);

/** A seat as everyone sees it. */
export const publicSeatSchema = z.object({
  name: z.string(),
  bot: z.enum(BOT_LEVELS).optional(),
  rematch: z.literal(true).optional().describe('This player has asked for a rematch.'),
  host: z.literal(true).optional().describe('This player hosts the room.'),
  left: z.literal(true).optional().describe('This player has left the game, or was removed.'),
});

const seatSchema = publicSeatSchema.extend({
  /** Whose seat it is, as in a `Person`. A bot has none, unless it stands in for them. */
  owner: z.string().optional(),
  /** The entry that seated them, unless the room began with them. */
  since: z.int().optional(),
  /** With `minSeats`: the latest time at which the log takes them to have been online. */
  seenAt: z.int().optional(),
  /** They have been offline since then, and `leaveAfterMs` is running. */
  away: z.literal(true).optional(),
});

const clockSchema = z.object({
  offsetMs: z.int().describe('How far the game’s time is behind the server’s.'),
  stoppedAt: z.int().optional().describe('The server’s time at which it stopped, while it stands.'),
});

/** The metadata as everyone sees it. Parsing with it drops all that is secret. */
export const publicMetadataSchema = z.object({
  seats: z.array(publicSeatSchema.nullable()).describe('A free seat is null.'),
  next: z.string().optional().describe('The room of the rematch.'),
  result: resultSchema.nullish().describe('Once finished. It is null for a room that was closed.'),
  minSeats: z.int().optional().describe('The fewest players with whom the room can start.'),
  code: z.string().optional().describe('Six letters that lead to the room. Lists leave it out.'),
  clock: clockSchema.optional().describe('Once the room has been paused.'),
});

/** The part of the document that most entries leave as it is. */
export const metadataSchema = publicMetadataSchema.extend({
  seats: z.array(seatSchema.nullable()),
  /** Who made the room, or has moved in it without a seat. They find it among their own. */
  members: z.array(z.string()).optional(),
  /** Who has given up a seat. A tab of theirs that joins again by itself must not take another. */
  withdrawn: z.array(z.string()).optional(),
  /** The site has chosen the players that the room began with. */
  reserved: z.literal(true).optional(),
  /** A room with `minSeats` has yet to start, so its state is not set up for those in its seats. */
  gathering: z.literal(true).optional(),
  /** Who hosts it, as in a `Person`. It is `null` if nobody ever will, and absent if the next to sit. */
  host: z.string().nullish(),
  /** Who started it: the host, or a player in their place. */
  starter: z.string().optional(),
  /** Whom the host has removed. */
  banned: z.array(z.string()).optional(),
  /** When a room with no host starts by itself. */
  startsAt: z.int().optional(),
  /** When the clock last started again. */
  resumedAt: z.int().optional(),
});

/** All that a room is at one moment. */
export const documentSchema = metadataSchema.extend({
  status: statusSchema,
  state: z.custom<Json>(),
  /** The version of the game that wrote `state`. */
  version: z.int(),
});

export type Metadata = z.output<typeof metadataSchema>;
export type RoomDocument = z.output<typeof documentSchema>;
export type TakenSeat = z.output<typeof seatSchema>;
export type Seats = Metadata['seats'];
