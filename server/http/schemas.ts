import { z } from 'zod';
import { ERROR_CODES } from '../../shared/protocol/errors.js';
import { botLevel, status } from '../../shared/protocol/requests.js';

const seats = z.array(
  z
    .object({ name: z.string(), bot: botLevel.optional(), rematch: z.literal(true).optional() })
    .nullable(),
);

const moment = {
  seq: z.int().describe('0 when created, and 1 more for every stored entry.'),
  at: z.int().describe('Server time of the entry, in ms since 1970.'),
  status,
  state: z.unknown().describe('What a spectator may see.'),
  next: z.string().optional().describe('The room of the rematch.'),
};

export const roomSchema = z.object({
  id: z.string(),
  game: z.string(),
  options: z.unknown(),
  listed: z.boolean(),
  open: z.boolean(),
  seeking: z.boolean(),
  seats,
  ...moment,
});

export const updateSchema = z.object({
  roomId: z.string(),
  ...moment,
  events: z.array(z.unknown()),
  seats: seats.optional(),
});

/** The `default` response of every route that has no error format of its own. */
export const errorSchema = z.object({
  error: z.object({
    code: z.enum(ERROR_CODES),
    message: z.string(),
    retryAfterMs: z.number().optional(),
  }),
});

export const idParameter = z.object({ id: z.string() });
