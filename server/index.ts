export { createServer, type ServerOptions } from './app/create-server.js';
export type * from './app/parlour.js';
