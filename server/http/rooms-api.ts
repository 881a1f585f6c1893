import type { FastifyInstance, FastifyReply } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { historySchema } from '../../shared/protocol/events.js';
import { roomPageSchema } from '../../shared/protocol/http.js';
import { createRequest, historyRequest } from '../../shared/protocol/requests.js';
import { roomSchema } from '../../shared/protocol/room.js';
import { statusSchema } from '../../shared/room/document.js';
import { asSpectator } from '../../shared/room/views.js';
import type { Context } from '../app/context.js';
import { SIZES } from '../limits/limits.js';
import { takeTurns } from '../limits/turns.js';

/** A form sends `?game=` for a field that was left empty. */
const blankable = <Value extends z.ZodType>(value: Value): z.ZodType<z.output<Value>> =>
  z.preprocess((text) => (text === '' ? undefined : text), value);

const numeric = <Value extends z.ZodType>(value: Value): z.ZodType<z.output<Value>> =>
  z.preprocess((text) => (text === '' || text === undefined ? undefined : Number(text)), value);

const idParameter = z.object({ id: z.string() });
const oneRoom = z.object({ room: roomSchema });

export function addRoomRoutes(
  scope: FastifyInstance,
  { gate, games, trust, counts }: Context,
): void {
  const api = scope.withTypeProvider<ZodTypeProvider>();
  // Each of these answers can be megabytes long.
  const preHandler = takeTurns(trust, counts.answersPerAddress);

  api.get(
    '/api/rooms',
    {
      preHandler,
      schema: {
        summary: 'Listed rooms, newest first',
        querystring: z.object({
          game: blankable(z.enum([...games.keys()]).optional()),
          status: blankable(statusSchema.optional()),
          limit: numeric(z.int().min(1).max(SIZES.roomsPerPage).default(50)),
          cursor: numeric(z.int().min(0).optional()),
          live: blankable(z.stringbool().optional()),
        }),
        response: { 200: roomPageSchema },
      },
    },
    async (request) => {
      const { live, ...query } = request.query;
      const caller = await gate.callerOf(request);
      return live ? caller.listLive(query) : caller.list(query, asSpectator);
    },
  );

  api.post(
    '/api/rooms',
    {
      preHandler,
      schema: {
        summary: 'Create a room',
        body: createRequest,
        response: { 201: oneRoom },
      },
    },
    async (request, reply) =>
      reply.code(201).send({ room: await request.parlour.create(request.body) }),
  );

  api.get(
    '/api/rooms/:id',
    {
      preHandler,
      schema: {
        summary: 'A room as a spectator sees it',
        params: idParameter,
        response: { 200: oneRoom },
      },
    },
    async (request) => {
      const caller = await gate.callerOf(request);
      return { room: asSpectator(await caller.read(request.params.id)) };
    },
  );

  api.get(
    '/api/codes/:code',
    {
      schema: {
        summary: 'The room that a code leads to',
        params: z.object({
          code: z.string().describe('In any letter case, with any spaces or dashes.'),
        }),
        response: { 200: z.object({ roomId: z.string() }) },
      },
    },
    async (request) => ({ roomId: await (await gate.callerOf(request)).find(request.params.code) }),
  );

  api.get(
    '/api/rooms/:id/updates',
    {
      preHandler,
      schema: {
        summary: 'A room’s past updates, as a spectator saw them',
        params: idParameter,
        querystring: z.object({
          after: numeric(historyRequest.shape.after),
          limit: numeric(historyRequest.shape.limit),
          patches: blankable(z.stringbool().optional()),
        }),
        response: { 200: historySchema },
      },
    },
    async (request, reply) => {
      const caller = await gate.callerOf(request);
      const stretch = { ...request.query, maxBytes: SIZES.pageBytes };
      const json = await caller.history(request.params.id, stretch, 'spectator');
      // It is JSON already, so this goes past the serialiser and its types.
      const plain: FastifyReply = reply;
      await plain.type('application/json').send(json);
    },
  );
}
