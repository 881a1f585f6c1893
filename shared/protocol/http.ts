import { z } from 'zod';
import { ERROR_CODES, type ErrorBody } from './errors.js';
import { roomSchema, type Room, type Status } from './room.js';

export const errorSchema = z.object({
  error: z.object({
    code: z.enum(ERROR_CODES),
    message: z.string(),
    retryAfterMs: z.number().optional(),
  }) satisfies z.ZodType<ErrorBody>,
});

export interface RoomQuery {
  game?: string;
  status?: Status;
  limit?: number;
  cursor?: string;
  /** Only unfinished rooms that somebody is in, or that moved a moment ago. */
  live?: boolean;
}

export const roomPageSchema = z.object({
  rooms: z.array(roomSchema),
  cursor: z.string().nullable(),
});

export interface RoomPage<Shown = Room> {
  rooms: Shown[];
  cursor: z.output<typeof roomPageSchema>['cursor'];
}

const jsonSchema = z.record(z.string(), z.unknown()).describe('A JSON Schema.');

const gameInfoSchema = z.object({
  id: z.string(),
  title: z.string().optional().describe('Its name for people.'),
  page: z
    .object({
      fingerprint: z.string().describe('Of its files, as they were when the server started.'),
      css: z.boolean().describe('There is an `index.css` beside the `index.js`.'),
      solo: z.boolean().describe('With the default options, there is nobody to wait for.'),
    })
    .optional()
    .describe('The game has a view of its own, at `games/ID/index.js`.'),
  bots: z.boolean(),
  options: jsonSchema,
  action: jsonSchema,
  hosted: z.literal(true).optional().describe('The game has `minSeats`, so a host starts it.'),
  join: z.literal(true).optional().describe('People can sit down in mid-game.'),
  leave: z.literal(true).optional().describe('Players can leave, or be removed, in mid-game.'),
  signals: z.object({ schema: jsonSchema, from: z.enum(['players', 'anyone']) }).optional(),
});

export const infoSchema = z.object({
  name: z.string(),
  version: z.string(),
  games: z.array(z.string()),
  gameDetails: z.array(gameInfoSchema),
  rateLimit: z.boolean().describe('False if the host has lifted the limits on rates and counts.'),
  publicUrl: z
    .string()
    .nullable()
    .describe('Where others reach this server, if the host has said.'),
  networkUrl: z
    .string()
    .nullable()
    .describe('Its address on the local network, told only to a page on the same machine.'),
});

export type ServerInfo = z.output<typeof infoSchema>;
export type GameInfo = ServerInfo['gameDetails'][number];
