import { z } from 'zod';
import { BOT_LEVELS, resultSchema } from '../game/game.js';
import type { Json } from '../patch/json.js';

export const statusSchema = z.enum(['waiting', 'playing', 'finished']);

/** A seat as everyone sees it. */
export const publicSeatSchema = z.object({
  name: z.string(),
  bot: z.enum(BOT_LEVELS).optional(),
  rematch: z.literal(true).optional().describe('This player has asked for a rematch.'),
});

const seatSchema = publicSeatSchema.extend({
  /** Whose seat it is, as in a `Person`. A bot has none. */
  owner: z.string().optional(),
  /** The entry that seated them, unless the room began with them. */
  since: z.int().optional(),
});

/** The metadata as everyone sees it. Parsing with it drops all that is secret. */
export const publicMetadataSchema = z.object({
  seats: z.array(publicSeatSchema.nullable()).describe('A free seat is null.'),
  next: z.string().optional().describe('The room of the rematch.'),
  result: resultSchema.nullish().describe('Once finished. It is null for a room that was closed.'),
});

/** The part of the document that most entries leave as it is. */
export const metadataSchema = publicMetadataSchema.extend({
  seats: z.array(seatSchema.nullable()),
  /** Who made the room, or has moved in it without a seat. They find it among their own. */
  members: z.array(z.string()).optional(),
  /** Who has given up a seat. A tab of theirs that joins again by itself must not take another. */
  withdrawn: z.array(z.string()).optional(),
  /** The host has chosen the players that the room began with. */
  reserved: z.literal(true).optional(),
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
export type Seats = Metadata['seats'];
