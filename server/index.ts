export { createServer, type ServerOptions } from './app/create-server.js';
