import swagger from '@fastify/swagger';
import type { FastifyInstance, FastifySchema, RouteOptions } from 'fastify';
import {
  createJsonSchemaTransform,
  type FastifyPluginCallbackZod,
} from 'fastify-type-provider-zod';
import { z } from 'zod';
import { check } from '../../shared/game/referee.js';
import { errorSchema } from '../../shared/protocol/http.js';
import type { Context } from '../app/context.js';
import { addressOf } from '../limits/address.js';
import { checkShape } from '../limits/shape.js';
import { version } from '../app/package.js';
import { allowAnyOrigin } from './cors.js';
import { descriptions } from './json-schema.js';

/** A group of routes whose schemas are zod's. */
export type Routes = FastifyPluginCallbackZod<Context>;

/** What Parlour's own routes and the games' share: validation, limits, CORS and the OpenAPI document. */
export async function setUpApi(api: FastifyInstance, { throttle, trust }: Context): Promise<void> {
  api.addHook('onRoute', supportZod);
  allowAnyOrigin(api);
  api.addHook('onRequest', async ({ raw, routeOptions }) => {
    if (routeOptions.url !== '/health') await throttle?.take('httpRequests', addressOf(raw, trust));
  });

  const fromZod = createJsonSchemaTransform({ schemaRegistry: descriptions });
  await api.register(swagger, {
    openapi: { openapi: '3.1.0', info: { title: 'Parlour', version } },
    stripBasePath: false,
    transform: (route) => (usesZod(route.schema) ? fromZod(route) : route),
  });
  api.get('/openapi.json', { schema: { hide: true } }, () => api.swagger());
}

function usesZod({ response, ...parts }: FastifySchema = {}): boolean {
  return [parts, response ?? {}].some((schemas) =>
    Object.values(schemas).some((schema) => schema instanceof z.ZodType),
  );
}

/** A route with JSON Schemas is left to Fastify. */
function supportZod(route: RouteOptions): void {
  if (!route.schema || !usesZod(route.schema)) return;
  route.schema = {
    ...route.schema,
    response: Object.assign({ default: errorSchema }, route.schema.response),
  };
  route.validatorCompiler ??= ({ schema }) => {
    if (!(schema instanceof z.ZodType)) throw new Error('a route mixes zod with JSON Schema');
    return (input: unknown) => {
      checkShape(input);
      return { value: check(schema, input) };
    };
  };
  // Response schemas are for the types and the document. Answers are not checked a second time.
  route.serializerCompiler ??= () => (body) => JSON.stringify(body);
}
