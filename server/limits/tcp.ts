import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { listeningOn } from '../app/network.js';
import { customerOf, type Trust } from './address.js';
import { Tally } from './tally.js';

// For "localhost" Fastify opens a second listener, whose connections `app.server` never sees.
const ACCEPTED = 'net.server.socket';

/** Keeps one address from using up the server's file descriptors without ever making a request. */
export function limitTcp(app: FastifyInstance, trust: Trust, limit: number): void {
  const open = new Tally();

  function count(accepted: unknown): void {
    const socket: unknown = accepted instanceof Object && Reflect.get(accepted, 'socket');
    if (!(socket instanceof Socket)) return;
    const { localPort, remoteAddress = '' } = socket;
    if (!listeningOn(app).some(({ port }) => port === localPort) || trust(remoteAddress, 0)) return;
    const address = customerOf(remoteAddress);
    socket.on('close', () => open.add(address, -1));
    if (open.add(address, 1) > limit) socket.destroy();
  }

  app.server.on('listening', () => subscribe(ACCEPTED, count));
  app.server.on('close', () => unsubscribe(ACCEPTED, count));
}
