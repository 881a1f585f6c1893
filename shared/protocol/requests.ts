import { z } from 'zod';
import { brokenNameRule, tidyName } from './names.js';

export const status = z.enum(['waiting', 'playing', 'finished']);
export const botLevel = z.enum(['easy', 'medium', 'hard']);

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
  bots: z.record(z.string(), botLevel).optional().describe('By seat number.'),
});

export const joinRequest = z.object({
  roomId,
  as: z.enum(['player', 'spectator', 'returning']),
  name,
});

export const matchRequest = z.object({ game, options, name });

export const actionId = z.string().min(1).max(64);

export const actRequest = z.object({
  roomId,
  id: actionId,
  action: z.unknown(),
  after: z.int().min(0).optional(),
  follows: actionId.optional(),
});

export const leaveRequest = z.object({ roomId, keepSeat: z.boolean().optional() });
export const rematchRequest = z.object({ roomId });
