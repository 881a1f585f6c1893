import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { infoSchema, type GameInfo, type ServerInfo } from '../../shared/protocol/http.js';
import type { Context } from '../app/context.js';
import { isLoopback, listeningOn, networkUrl } from '../app/network.js';
import { name, version } from '../app/package.js';
import type { GamePages } from './game-pages.js';
import { jsonSchemaOf } from './json-schema.js';

/** These are open to all, whatever the site's hooks say. */
export function addStatusRoutes(
  scope: FastifyInstance,
  { games, bots, healthy, metrics, throttle }: Context,
  publicUrl: string | null,
  gamePages: GamePages,
): void {
  const api = scope.withTypeProvider<ZodTypeProvider>();
  const gameDetails = [...games.values()].map((game): GameInfo => ({
    id: game.id,
    title: game.title?.trim(),
    page: gamePages.get(game.id)?.info,
    bots: bots.plays(game.id),
    options: jsonSchemaOf(game, 'options', game.options, api.log),
    action: jsonSchemaOf(game, 'action', game.action, api.log),
    hosted: game.minSeats && true,
    join: game.join && true,
    leave: game.leave && true,
    signals: game.signals && {
      schema: jsonSchemaOf(game, 'signals', game.signals.schema, api.log),
      from: game.signals.from ?? 'players',
    },
  }));
  const withoutSchemas = gameDetails.map((game): GameInfo => ({
    ...game,
    options: {},
    action: {},
    signals: game.signals && { ...game.signals, schema: {} },
  }));

  api.get(
    '/health',
    {
      schema: {
        summary: 'Whether the database can be used',
        response: {
          200: z.object({ status: z.literal('UP') }),
          503: z.object({ status: z.literal('DOWN') }),
        },
      },
    },
    async (_request, reply) =>
      (await healthy()) ? reply.send({ status: 'UP' }) : reply.code(503).send({ status: 'DOWN' }),
  );

  api.get(
    '/info',
    {
      schema: {
        summary: 'The server and its games',
        querystring: z.object({ schemas: z.stringbool().default(true) }),
        response: { 200: infoSchema },
      },
    },
    (request): ServerInfo => ({
      name,
      version,
      games: [...games.keys()],
      gameDetails: request.query.schemas ? gameDetails : withoutSchemas,
      rateLimit: throttle !== null,
      publicUrl,
      networkUrl: isOwnPage(request) ? networkUrl(listeningOn(api), api.prefix) : null,
    }),
  );

  api.get('/metrics', { schema: { summary: 'Prometheus metrics' } }, async (_request, reply) =>
    reply.type(metrics.registry.contentType).send(await metrics.registry.metrics()),
  );
}

/** The server's place on its network is no business of other machines or other sites. */
function isOwnPage({ headers, socket }: FastifyRequest): boolean {
  return isLoopback(socket.remoteAddress ?? '') && !headers.origin && !headers['x-forwarded-for'];
}
