import { defineGame } from '../../game/index.js';
import { reactions } from '../reactions.js';
import { collect, endStar, find, hit, newMario, shoot, type MarioEvent } from './rules.js';
import { actionSchema, optionsSchema } from './schemas.js';
import { isDead, type Change } from './state.js';

export const mario = defineGame({
  id: 'mario',
  immutable: true,
  options: optionsSchema,
  action: actionSchema,
  signals: reactions,
  seats: () => 1,
  setup: ({ mode }) => newMario(mode),

  act(state, action, { now }): Change<MarioEvent> {
    switch (action.type) {
      case 'find':
        return find(state, action.item, now);
      case 'collect':
        return collect(state, action.points);
      case 'hit':
        return hit(state, now);
      case 'shoot':
        return shoot(state);
    }
  },

  // A found life revives a dead Mario, so the game is never over.
  finished: () => false,
  canRematch: isDead,
  wakeAt: (state) => state.starEndsAt,
  wake: endStar,
});

export type MarioGame = typeof mario;
