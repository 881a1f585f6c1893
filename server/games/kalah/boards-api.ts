import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { ParlourError } from '../../../shared/protocol/errors.js';
import type { Routes } from '../../http/api.js';
import { allowCredentials } from '../../http/cors.js';
import { errorHandler, noSuchRoute } from '../../http/errors.js';
import { idParameter } from '../../http/schemas.js';
import { addressOf } from '../../limits/address.js';
import { planRoom } from '../../rooms/founding.js';
import { act } from '../../rooms/requests.js';
import type { Room } from '../../rooms/room.js';
import type { Rooms } from '../../rooms/rooms.js';
import { actionId } from '../../../shared/protocol/requests.js';
import type { FoundRoom } from '../../store/rows.js';
import type { Store } from '../../store/store.js';
import { boardSchema, PIT_NAMES, toBoard, type Board } from './boards.js';

const COLLECTION = 'boards';
const BOARDS_PER_READ = 100;

const errors = z.object({ errors: z.array(z.string()) });
const response = { 200: boardSchema, default: errors };

export const boardsApi: Routes = (api, context, done) => {
  api.register(routes, { ...context, prefix: '/api/boards' });
  done();
};

const routes: Routes = (api, { rooms, metrics, throttle, trust }, done) => {
  api.setErrorHandler(errorHandler(metrics, ({ message }) => ({ errors: [message] })));
  api.setNotFoundHandler(noSuchRoute);
  allowCredentials(api);
  // No route here has a body, and the old service's clients send every kind of empty one.
  api.addHook('onRequest', ({ raw }, _reply, next) => {
    delete raw.headers['content-type'];
    next();
  });
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, _body, parsed) => parsed(null));

  api.post('', { schema: { summary: 'Create a board', response } }, async ({ raw }) => {
    await throttle?.take('newRooms', addressOf(raw, trust));
    const plan = planRoom(rooms.services, { game: 'kalah', open: true });
    const { header, head } = await rooms.create({ ...plan, collection: COLLECTION });
    return toBoard(header, head);
  });

  api.get(
    '',
    {
      schema: {
        summary: 'All boards, oldest first',
        response: {
          200: z.array(boardSchema),
          204: z.null().describe('There are no boards.'),
          default: errors,
        },
      },
    },
    (_request, reply) => sendAllBoards(rooms.services.store, reply),
  );

  api.get(
    '/:id',
    { schema: { summary: 'A board', params: idParameter, response } },
    async ({ params }) => {
      const room = await findBoard(rooms, params.id);
      await room.refresh();
      return toBoard(room.table.header, room.table.head);
    },
  );

  api.put(
    '/:id/pits/:pit',
    {
      schema: {
        summary: 'Sow a pit for the current player',
        params: idParameter.extend({ pit: z.string().describe('ONE to SIX, in any letter case.') }),
        headers: z.looseObject({
          'idempotency-key': actionId
            .optional()
            .describe('A move that is resent under one key counts once.'),
        }),
        response,
      },
    },
    async ({ params, headers }) => {
      const room = await findBoard(rooms, params.id);
      const board = await sowPit(room, params.pit, headers['idempotency-key'] ?? randomUUID());
      metrics.acted();
      return board;
    },
  );

  done();
};

async function findBoard(rooms: Rooms, id: string): Promise<Room> {
  const room = await rooms.get(id).catch((error: unknown) => {
    if (!(error instanceof ParlourError && error.code === 'NOT_FOUND')) throw error;
  });
  if (room?.table.header.collection === COLLECTION) return room;
  throw new ParlourError('NOT_FOUND', `There is no board with the id ${id}.`);
}

async function sowPit(room: Room, asked: string, id: string): Promise<Board> {
  const name = asked.toUpperCase();
  const pit = PIT_NAMES.findIndex((known) => known === name);
  if (pit < 0) throw new ParlourError('BAD_REQUEST', `There is no pit ${asked}: use ONE to SIX.`);
  const { header } = room.table;
  const seq = await act(room, null, { id, action: { type: 'sow', pit } }).catch(
    (error: unknown) => {
      const code = error instanceof ParlourError && error.code;
      if (code === 'ILLEGAL_ACTION') throw new ParlourError(code, `Pit ${name} is empty.`);
      if (code !== 'GAME_OVER') throw error;
      throw new ParlourError(
        code,
        `The game is over. Winner: ${toBoard(header, room.table.head).winner ?? ''}.`,
      );
    },
  );
  // By now the room may have moved on.
  const { head } = room.table;
  const [entry = head] = head.seq === seq ? [] : await room.services.store.entries(room.id, seq, 1);
  return toBoard(header, entry);
}

async function sendAllBoards(store: Store, reply: FastifyReply): Promise<void> {
  const read = (after: number): Promise<FoundRoom[]> =>
    store.collected(COLLECTION, after, BOARDS_PER_READ);
  async function* pages(first: FoundRoom[]): AsyncGenerator<string> {
    for (let page = first; page.length > 0; page = await read(page.at(-1)?.serial ?? 0)) {
      const boards = page.map(({ header, head }) => JSON.stringify(toBoard(header, head)));
      yield (page === first ? '[' : ',') + boards.join(',');
      // SQLite answers at once, so without this a fast reader would hold up every room.
      await setImmediate();
    }
    yield ']';
  }
  const first = await read(0);
  if (first.length === 0) await reply.code(204).send();
  else
    await reply.type('application/json').send(Readable.from(pages(first), { objectMode: false }));
}
