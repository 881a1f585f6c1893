import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { MAX_UPDATES_PER_PAGE } from '../../shared/protocol/index.js';
import { addressOf } from '../limits/address.js';
import { SIZES } from '../limits/limits.js';
import { takeTurns } from '../limits/turns.js';
import { listLiveRooms, listRooms, readRoom, readUpdates } from '../rooms/directory.js';
import { planRoom } from '../rooms/founding.js';
import { viewRoom } from '../rooms/views.js';
import { createRequest, status } from '../../shared/protocol/requests.js';
import type { Routes } from './api.js';
import { errorSchema, idParameter, roomSchema, updateSchema } from './schemas.js';

const wholeNumber = z.coerce.number().int();

/** A form sends `?game=` for a field that was left empty. */
const blankable = <Value extends z.ZodType>(value: Value): z.ZodType<z.output<Value>> =>
  z.preprocess((text) => (text === '' ? undefined : text), value);

const oneRoom = z.object({ room: roomSchema });

export const roomsApi: Routes = (api, { rooms, throttle, trust, counts }, done) => {
  // Each of these answers can be megabytes long.
  api.addHook('preHandler', takeTurns(trust, counts.answersPerAddress));

  api.get(
    '/api/rooms',
    {
      schema: {
        summary: 'Listed rooms, newest first',
        querystring: z.object({
          game: blankable(z.enum([...rooms.services.games.keys()]).optional()),
          status: blankable(status.optional()),
          limit: blankable(wholeNumber.min(1).max(SIZES.roomsPerPage).default(50)),
          cursor: blankable(wholeNumber.min(0).optional()),
          live: blankable(z.stringbool().optional()),
        }),
        response: {
          200: z.object({ rooms: z.array(roomSchema), cursor: z.string().nullable() }),
          default: errorSchema,
        },
      },
    },
    ({ query: { live, cursor, ...query } }) =>
      live ? listLiveRooms(rooms, query) : listRooms(rooms, { ...query, before: cursor }),
  );

  api.post(
    '/api/rooms',
    {
      schema: {
        summary: 'Create a room',
        body: createRequest,
        response: { 201: oneRoom, default: errorSchema },
      },
    },
    async ({ body, raw }, reply) => {
      const plan = planRoom(rooms.services, body);
      await throttle?.take('newRooms', addressOf(raw, trust));
      return reply.code(201).send({ room: viewRoom(plan.game, await rooms.create(plan), null) });
    },
  );

  api.get(
    '/api/rooms/:id',
    {
      schema: {
        summary: 'A room as a spectator sees it',
        params: idParameter,
        response: { 200: oneRoom, default: errorSchema },
      },
    },
    async ({ params }) => ({ room: await readRoom(rooms, params.id) }),
  );

  api.get(
    '/api/rooms/:id/updates',
    {
      schema: {
        summary: 'A room’s past updates, as a spectator saw them',
        params: idParameter,
        querystring: z.object({
          after: blankable(wholeNumber.min(-1).default(-1)),
          limit: blankable(
            wholeNumber.min(1).max(MAX_UPDATES_PER_PAGE).default(MAX_UPDATES_PER_PAGE),
          ),
        }),
        response: { 200: z.object({ updates: z.array(updateSchema) }), default: errorSchema },
      },
    },
    async ({ params, query }, reply) => {
      const updates = await readUpdates(rooms, params.id, query.after + 1, query.limit);
      // They are JSON already, so this goes past the serialiser and its types.
      const plain: FastifyReply = reply;
      await plain.type('application/json').send(`{"updates":[${updates.join(',')}]}`);
    },
  );

  done();
};
