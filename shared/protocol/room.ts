import { z } from 'zod';
import type { Game, OptionsOf, ViewOf } from '../game/game.js';
import { publicMetadataSchema, statusSchema, type publicSeatSchema } from '../room/document.js';

/** What both a room and an update say of the latest entry. */
export const momentSchema = z.object({
  seq: z.int().describe('0 when created, and 1 more for every stored entry.'),
  at: z.int().describe('Server time of the entry, in ms since 1970.'),
  status: statusSchema,
  state: z.unknown().describe('What this viewer may see.'),
  turn: z
    .array(z.int())
    .optional()
    .describe(
      'With a `page` and `turn`: who may move. With a `view` too, it names no other seat than the viewer’s.',
    ),
});

export const roomSchema = z.object({
  id: z.string(),
  game: z.string(),
  options: z.unknown(),
  listed: z.boolean(),
  open: z.boolean().describe('Nobody owns a seat: anyone acts for the side to move.'),
  seeking: z.boolean().describe('A quick match that still waits for players.'),
  reserved: z.literal(true).optional().describe('The site chose its players. It has no rematch.'),
  createdAt: z.int().describe('In ms since 1970.'),
  ...momentSchema.shape,
  ...publicMetadataSchema.shape,
});

export type Status = z.output<typeof statusSchema>;
export type Seat = z.output<typeof publicSeatSchema>;

export interface Room<G extends Game = Game> extends z.output<typeof roomSchema> {
  options: OptionsOf<G>;
  state: ViewOf<G>;
}

/** Only a list that has asked for `all` has rooms without a seat. */
export interface OwnRoom<SeatNumber extends number | null = number> {
  room: Room;
  seat: SeatNumber;
  yourTurn: boolean;
}
