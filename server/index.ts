export { createServer } from './app/create-server.js';
export type {
  Attempt,
  Credentials,
  PluginOptions,
  RoomWithUsers,
  ServerOptions,
} from './app/options.js';
export type {
  ActionRequest,
  CallersParlour,
  CollectedRoom,
  GameRoutes,
  NewRoom,
  Parlour,
  Purpose,
  RoomFilter,
  User,
  WholeRoom,
} from './app/parlour.js';
export { parlour } from './app/plugin.js';
