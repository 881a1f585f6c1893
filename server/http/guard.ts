import type { FastifyInstance } from 'fastify';
import type { Gate } from '../app/gate.js';

/** No route of a game runs before the site has allowed it, unless the route has said otherwise. */
export function guardRoutes(routes: FastifyInstance, gate: Gate, game: string): void {
  if (!gate.guarded) return;
  routes.addHook('onRequest', async (request) => {
    const { parlourAsks: to = 'watch' } = request.routeOptions.config;
    if (to !== 'nothing') await (await gate.callerOf(request)).ask({ to, game });
  });
}
