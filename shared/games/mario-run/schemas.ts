import { z } from '../../game/index.js';
import { modeSchema } from '../mario/schemas.js';

export const optionsSchema = z.strictObject({ mode: modeSchema, seed: z.int().default(1) });

export const actionSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('input'),
    left: z.boolean(),
    right: z.boolean(),
    jump: z.boolean(),
    shoot: z.boolean(),
    tick: z.int().optional(),
    until: z.int().optional(),
    pause: z.boolean().optional(),
  }),
  z.object({ type: z.literal('quit') }),
]);
