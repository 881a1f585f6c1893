import { z } from '../../game/index.js';
import { ITEM_IDS } from './items.js';
import { MODE_IDS } from './modes.js';

export const modeSchema = z.enum(MODE_IDS).default('classic');

export const optionsSchema = z.strictObject({ mode: modeSchema });

export const actionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('find'), item: z.enum(ITEM_IDS) }),
  z.object({ type: z.literal('collect'), points: z.int().min(1).max(10_000) }),
  z.object({ type: z.literal(['hit', 'shoot']) }),
]);

export type MarioAction = z.output<typeof actionSchema>;
