import type { FastifyInstance } from 'fastify';
import type { Origins } from '../app/origins.js';
import { varyBy } from './vary.js';

// @fastify/cors claims `OPTIONS *`, which an app can have only once, and that is the site's to use.

/**
 * Lets pages on any origin call the routes of this scope, whatever the site's own CORS says. Those
 * on a listed origin may send cookies.
 */
export function allowAnyOrigin(api: FastifyInstance, origins: Origins): void {
  api.addHook('onRoute', function addPreflight(route) {
    // The site's @fastify/cors passes over such a route.
    route.config = Object.assign({ cors: false }, route.config);
    if (route.method === 'OPTIONS' || this.hasRoute({ method: 'OPTIONS', url: route.url })) return;
    this.options(route.routePath, { schema: { hide: true } }, (_request, reply) => reply.send());
  });

  api.addHook('onRequest', ({ method, headers }, reply, next) => {
    const listed = origins.lists(headers.origin);
    reply.header('access-control-allow-origin', listed ? headers.origin : '*');
    if (listed) reply.header('access-control-allow-credentials', 'true');
    if (!origins.isEmpty) varyBy(reply, 'Origin');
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
