import swagger from '@fastify/swagger';
import type { FastifyInstance, RouteOptions } from 'fastify';
import { createJsonSchemaTransform } from 'fastify-type-provider-zod';
import { version } from '../app/package.js';
import { descriptions } from './json-schema.js';
import { usesZod } from './zod.js';

/** The routes that asked to be hidden, and so are in Parlour's own document too. */
const hidden = new WeakSet<RouteOptions>();

/** A site's own OpenAPI document would take in Parlour's routes, and fail on their zod schemas. */
export function hideFromHost(route: RouteOptions): void {
  if (route.schema?.hide) hidden.add(route);
  route.schema = { ...route.schema, hide: true };
}

/** Describes the routes that are added to this scope from now on. */
export async function serveOpenApi(api: FastifyInstance): Promise<void> {
  const fromZod = createJsonSchemaTransform({ schemaRegistry: descriptions });
  await api.register(swagger, {
    openapi: { openapi: '3.1.0', info: { title: 'Parlour', version } },
    stripBasePath: false,
    transform(entry) {
      const shown = { ...entry, schema: { ...entry.schema, hide: hidden.has(entry.route) } };
      return usesZod(shown.schema) ? fromZod(shown) : shown;
    },
  });
  api.get('/openapi.json', { schema: { hide: true } }, () => api.swagger());
}
