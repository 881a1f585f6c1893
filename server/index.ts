export { createServer, type ServerOptions } from './app.js';
