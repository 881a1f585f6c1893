import { Server } from '@colyseus/core';
import { Encoder } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { GAMES } from './colyseus-games.js';

// Every room gets buffers of this size, so only a server of large states raises it.
if (process.env.GAME) Encoder.BUFFER_SIZE = 256 * 1024;

// The same heartbeat as Parlour's; the default pings more often.
const transport = new WebSocketTransport({ pingInterval: 10_000 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
for (const [id, room] of Object.entries(GAMES)) server.define(id, room);
await server.listen(Number(process.env.PORT), '127.0.0.1');
console.log('listening');
