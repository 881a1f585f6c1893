export * from './game/index.js';
export type {
  ClientEvents,
  Presence,
  Room,
  RoomPage,
  ServerEvents,
  Signal,
  Update,
} from './protocol/index.js';
export { searchBot } from './search/bot.js';

export { kalah } from './games/kalah/game.js';
export { mario } from './games/mario/game.js';
export { orchard } from './games/orchard/game.js';
export { Plant } from './games/orchard/plant.js';
export { Tree } from './games/orchard/tree.js';
export { marioRace } from './games/mario-race/game.js';
export { marioRun } from './games/mario-run/game.js';
