import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import {
  createJsonSchemaTransform,
  type FastifyPluginCallbackZod,
} from 'fastify-type-provider-zod';
import type { z } from 'zod';
import { check } from '../../shared/game/referee.js';
import type { Context } from '../app/context.js';
import { addressOf } from '../limits/address.js';
import { checkShape } from '../limits/shape.js';
import { version } from '../app/package.js';
import { allowAnyOrigin } from './cors.js';
import { descriptions } from './json-schema.js';

/** A group of routes whose schemas are zod's. */
export type Routes = FastifyPluginCallbackZod<Context>;

/** What all of Parlour's own routes share: validation, limits, CORS and the OpenAPI document. */
export async function setUpApi(api: FastifyInstance, { throttle, trust }: Context): Promise<void> {
  api.setValidatorCompiler<z.ZodType>(({ schema }) => (input: unknown) => {
    checkShape(input);
    return { value: check(schema, input) };
  });
  // Response schemas are for the types and the document. Answers are not checked a second time.
  api.setSerializerCompiler(() => (body) => JSON.stringify(body));

  allowAnyOrigin(api);
  api.addHook('onRequest', async ({ raw, routeOptions }) => {
    if (routeOptions.url !== '/health') await throttle?.take('httpRequests', addressOf(raw, trust));
  });

  await api.register(swagger, {
    openapi: { openapi: '3.1.0', info: { title: 'Parlour', version } },
    stripBasePath: false,
    transform: createJsonSchemaTransform({ schemaRegistry: descriptions }),
  });
  api.get('/openapi.json', { schema: { hide: true } }, () => api.swagger());
}
