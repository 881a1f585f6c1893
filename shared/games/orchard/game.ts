import { defineGame, refuse } from '../../game/index.js';
import { reactions } from '../reactions.js';
import { growOrchard, isFullyGrown, nextGrowthAt, plantOrchard } from './rules.js';
import { actionSchema, optionsSchema } from './schemas.js';

export const orchard = defineGame({
  id: 'orchard',
  immutable: true,
  options: optionsSchema,
  action: actionSchema,
  signals: reactions,
  seats: () => 0,
  setup: (options, { now }) => plantOrchard(options, now),
  act: () => refuse('ILLEGAL_ACTION', 'An orchard grows by itself.'),
  finished: isFullyGrown,
  wakeAt: nextGrowthAt,
  wake: growOrchard,
});

export type OrchardGame = typeof orchard;
