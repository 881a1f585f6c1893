import type { FastifyInstance } from 'fastify';
import type { Context } from '../app/context.js';
import { addressOf } from '../limits/address.js';
import { SIZES } from '../limits/limits.js';
import { allowAnyOrigin } from './cors.js';
import { serveOpenApi } from './openapi.js';
import { supportZod } from './zod.js';

/** What Parlour's own routes and the games' share: validation, limits, CORS and the OpenAPI document. */
export async function setUpApi(
  api: FastifyInstance,
  { gate, throttle, trust }: Context,
): Promise<void> {
  api.addHook('onRoute', (route) => {
    route.bodyLimit ??= SIZES.requestBytes;
    supportZod(route);
  });
  allowAnyOrigin(api, gate.origins);
  api.addHook('onRequest', async ({ raw, routeOptions }) => {
    if (routeOptions.url === `${api.prefix}/health`) return;
    await throttle?.take('httpRequests', addressOf(raw, trust));
  });
  await serveOpenApi(api);
}
