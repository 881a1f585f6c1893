export { z } from 'zod';
export {
  flagFallsAt,
  newClock,
  pressClock,
  stopClock,
  timeLeft,
  type Clock,
} from './game/clock.js';
export { ParlourError, type ErrorCode } from './protocol/errors.js';
export {
  defineGame,
  refuse,
  type Bot,
  type Game,
  type Outcome,
  type Refusal,
} from './game/game.js';
export type { ActionOf, EventOf, OptionsOf, StateOf, ViewOf } from './game/game.js';
export type { ClientEvents, Presence, Room, ServerEvents, Update } from './protocol/index.js';
export { Random } from './game/random.js';

export { kalah } from './games/kalah/game.js';
export { mario } from './games/mario/game.js';
export { orchard } from './games/orchard/game.js';
export { Plant } from './games/orchard/plant.js';
export { Tree } from './games/orchard/tree.js';
export { marioRun } from './games/mario-run/game.js';
