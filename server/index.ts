export { createServer, type ServerOptions } from './app/create-server.js';
export type {
  ActionRequest,
  CallersParlour,
  CollectedRoom,
  GameRoutes,
  NewRoom,
  Parlour,
  RoomFilter,
  WholeRoom,
} from './app/parlour.js';
