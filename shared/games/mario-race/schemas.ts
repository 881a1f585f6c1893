import { z } from '../../game/index.js';
import { SECTION_TILES } from '../mario-run/builder.js';

export const optionsSchema = z.strictObject({
  length: z.int().min(64).max(960).multipleOf(SECTION_TILES).default(320),
  seed: z.int().optional(),
});

export const actionSchema = z.object({
  type: z.literal('input'),
  tick: z.int().min(0),
  left: z.boolean(),
  right: z.boolean(),
  jump: z.boolean(),
  shoot: z.boolean(),
});
