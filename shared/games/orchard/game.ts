import { defineGame, refuse } from '../../game/index.js';
import { reactions } from '../reactions.js';
import { growOrchard, isFullyGrown, nextGrowthAt, plantOrchard, startOrchard } from './rules.js';
import { actionSchema, optionsSchema } from './schemas.js';

export const orchard = defineGame({
  id: 'orchard',
  immutable: true,
  options: optionsSchema,
  action: actionSchema,
  signals: reactions,
  seats: ({ gardener }) => (gardener ? 1 : 0),
  setup: (options, { now }) => plantOrchard(options, now),
  act: (state, _start, { now }) =>
    state.waiting
      ? { state: startOrchard(state, now) }
      : refuse('ILLEGAL_ACTION', 'The orchard has started, and grows by itself.'),
  finished: isFullyGrown,
  wakeAt: nextGrowthAt,
  wake: growOrchard,
});

export type OrchardGame = typeof orchard;
