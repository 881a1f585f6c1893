import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Gate } from '../app/gate.js';

const isPublic = ({ method, routeOptions }: FastifyRequest): boolean =>
  method === 'OPTIONS' || routeOptions.config.parlourAsks === 'nothing';

/** No route in this scope answers a caller whom the host has not been asked about. */
export function guardRoutes(routes: FastifyInstance, gate: Gate, game?: string): void {
  if (!gate.guarded) return;

  routes.addHook('onRequest', async (request) => {
    const { parlourAsks: to } = request.routeOptions.config;
    if (to === 'nothing') return;
    const caller = await gate.callerOf(request);
    if (to) await caller.ask({ to, game });
  });

  // Most routes ask by way of the rooms that they use. This is for one that has used none.
  routes.addHook('onSend', async (request, reply, payload) => {
    if (reply.statusCode >= 400 || isPublic(request)) return;
    try {
      const caller = await gate.callerOf(request);
      if (!caller.hasAsked) await caller.ask({ to: 'watch', game });
    } catch (error) {
      if (payload instanceof Readable) payload.destroy();
      throw error;
    }
  });
}
