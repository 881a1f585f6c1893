import type { FastifyInstance } from 'fastify';
import { varyBy } from './vary.js';

// @fastify/cors claims `OPTIONS *`, which an app can have only once, and that is the host's to use.

/** Lets pages on any origin call the routes of this scope, whatever the host's own CORS says. */
export function allowAnyOrigin(api: FastifyInstance): void {
  api.addHook('onRoute', function addPreflight(route) {
    // The host's @fastify/cors passes over such a route.
    route.config = Object.assign({ cors: false }, route.config);
    if (route.method === 'OPTIONS' || this.hasRoute({ method: 'OPTIONS', url: route.url })) return;
    this.options(route.routePath, { schema: { hide: true } }, (_request, reply) => reply.send());
  });

  api.addHook('onRequest', ({ method, headers }, reply, next) => {
    reply.header('access-control-allow-origin', '*');
    reply.header('access-control-expose-headers', 'retry-after');
    if (method !== 'OPTIONS') {
      next();
      return;
    }
    varyBy(reply, 'Access-Control-Request-Headers');
    // Answered here, so that a preflight counts against no limit.
    reply
      .code(204)
      .header('access-control-allow-methods', 'GET, POST, PUT')
      .header('access-control-allow-headers', headers['access-control-request-headers'] ?? '')
      .send();
  });
}
