import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { historySchema } from '../../shared/protocol/events.js';
import { roomPageSchema } from '../../shared/protocol/http.js';
import { createRequest, historyRequest } from '../../shared/protocol/requests.js';
import { roomSchema } from '../../shared/protocol/room.js';
import { statusSchema } from '../../shared/room/document.js';
import { SIZES } from '../limits/limits.js';
import { takeTurns } from '../limits/turns.js';
import { asSpectator, listLiveRooms, listRooms } from '../rooms/directory.js';
import { readHistory } from '../rooms/history.js';
import type { Routes } from './api.js';

/** A form sends `?game=` for a field that was left empty. */
const blankable = <Value extends z.ZodType>(value: Value): z.ZodType<z.output<Value>> =>
  z.preprocess((text) => (text === '' ? undefined : text), value);

const numeric = <Value extends z.ZodType>(value: Value): z.ZodType<z.output<Value>> =>
  z.preprocess((text) => (text === '' || text === undefined ? undefined : Number(text)), value);

const idParameter = z.object({ id: z.string() });
const oneRoom = z.object({ room: roomSchema });

export const roomsApi: Routes = (api, { rooms, trust, counts }, done) => {
  // Each of these answers can be megabytes long.
  api.addHook('preHandler', takeTurns(trust, counts.answersPerAddress));

  api.get(
    '/api/rooms',
    {
      schema: {
        summary: 'Listed rooms, newest first',
        querystring: z.object({
          game: blankable(z.enum([...rooms.services.games.keys()]).optional()),
          status: blankable(statusSchema.optional()),
          limit: numeric(z.int().min(1).max(SIZES.roomsPerPage).default(50)),
          cursor: numeric(z.int().min(0).optional()),
          live: blankable(z.stringbool().optional()),
        }),
        response: { 200: roomPageSchema },
      },
    },
    ({ query: { live, ...query } }) =>
      live ? listLiveRooms(rooms, query) : listRooms(rooms, query, asSpectator),
  );

  api.post(
    '/api/rooms',
    {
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
      schema: {
        summary: 'A room as a spectator sees it',
        params: idParameter,
        response: { 200: oneRoom },
      },
    },
    async ({ params }) => ({ room: asSpectator(await rooms.read(params.id)) }),
  );

  api.get(
    '/api/rooms/:id/updates',
    {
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
    async ({ params, query }, reply) => {
      const reading = { ...query, owner: null, maxBytes: SIZES.pageBytes };
      const json = await readHistory(rooms, params.id, reading);
      // It is JSON already, so this goes past the serialiser and its types.
      const plain: FastifyReply = reply;
      await plain.type('application/json').send(json);
    },
  );

  done();
};
