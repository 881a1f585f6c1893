import type { Server } from 'node:http';
import { customerOf, type Trust } from './address.js';
import { Tally } from './tally.js';

/** Keeps one address from using up the server's file descriptors without ever making a request. */
export function limitTcp(server: Server, trust: Trust, limit: number): void {
  // Node swaps the two if the headers have longer, which gives a slow body that longer time.
  server.headersTimeout = server.requestTimeout;
  const open = new Tally();
  server.on('connection', (socket) => {
    const { remoteAddress = '' } = socket;
    if (trust(remoteAddress, 0)) return;
    const address = customerOf(remoteAddress);
    socket.on('close', () => open.add(address, -1));
    if (open.add(address, 1) > limit) socket.destroy();
  });
}
