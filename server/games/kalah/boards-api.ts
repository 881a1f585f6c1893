import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { FastifyPluginCallbackZod } from 'fastify-type-provider-zod';
import type { Kalah } from '../../../shared/games/kalah/game.js';
import { ParlourError, z, type Room } from '../../../shared/index.js';
import type { CallersParlour, Parlour } from '../../app/parlour.js';
import { boardSchema, PIT_NAMES, toBoard, type Board } from './boards.js';

const COLLECTION = 'boards';
const BOARDS_PER_READ = 100;

const id = z.string();
const errors = z.object({ errors: z.array(z.string()) });
const response = { 200: boardSchema, default: errors };
/** For the routes whose `request.parlour` asks about the very board. */
const config = { parlourAsks: 'nothing' } as const;
const parloursError = z.object({ error: z.object({ message: z.string() }) });

export const boardsApi: FastifyPluginCallbackZod = (api, _options, done) => {
  behaveLikeTheOriginal(api);

  api.post('', { config, schema: { summary: 'Create a board', response } }, async ({ parlour }) =>
    toBoard(await parlour.create<Kalah>({ game: 'kalah', open: true, collection: COLLECTION })),
  );

  api.get(
    '',
    {
      config: { parlourAsks: 'list' },
      schema: {
        summary: 'All boards, oldest first',
        response: {
          200: z.array(boardSchema),
          204: z.null().describe('There are no boards.'),
          default: errors,
        },
      },
    },
    // Boards are not listed in the lobby, so a caller's own list would have none.
    (_request, reply) => sendAllBoards(api.parlour, reply),
  );

  api.get(
    '/:id',
    { config, schema: { summary: 'A board', params: z.object({ id }), response } },
    async ({ parlour, params }) => toBoard(await findBoard(parlour, params.id)),
  );

  api.put(
    '/:id/pits/:pit',
    {
      config,
      schema: {
        summary: 'Sow a pit for the current player',
        params: z.object({ id, pit: z.string().describe('ONE to SIX, in any letter case.') }),
        headers: z.looseObject({
          'idempotency-key': z
            .string()
            .min(1)
            .max(64)
            .optional()
            .describe('A move that is resent under one key counts once.'),
        }),
        response,
      },
    },
    async ({ parlour, params, headers }) => {
      await findBoard(parlour, params.id);
      return sowPit(parlour, params, headers['idempotency-key']);
    },
  );

  done();
};

/** The clients of the service that this API replaces expect all of this. */
function behaveLikeTheOriginal(api: FastifyInstance): void {
  api.setNotFoundHandler(({ method, url }) => {
    throw new ParlourError('NOT_FOUND', `There is no route ${method} ${url.slice(0, 200)}.`);
  });
  // No route here has a body, and they send every kind of empty one.
  api.addHook('onRequest', ({ raw }, _reply, next) => {
    delete raw.headers['content-type'];
    next();
  });
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, _body, parsed) => parsed(null));

  // As late as this, it also reaches preflights and requests that a limit has refused.
  api.addHook('onSend', ({ headers }, reply, payload, next) => {
    // They send credentials, with which a browser does not accept the origin `*`.
    reply
      .header('access-control-allow-origin', headers.origin ?? '*')
      .header('access-control-allow-credentials', 'true')
      .header('vary', [reply.getHeader('vary') ?? [], 'Origin'].flat().join(', '));
    next(null, reply.statusCode < 400 ? payload : asErrorList(payload));
  });
}

/** Parlour's errors in the original's form. What a site's own hook has answered stays as it is. */
function asErrorList(payload: unknown): unknown {
  if (typeof payload !== 'string' || !payload.startsWith('{"error":{"code":')) return payload;
  return JSON.stringify({ errors: [parloursError.parse(JSON.parse(payload)).error.message] });
}

async function findBoard(parlour: CallersParlour, id: string): Promise<Room<Kalah>> {
  const room = await parlour.read<Kalah>(id).catch((error: unknown) => {
    if (!(error instanceof ParlourError && error.code === 'NOT_FOUND')) throw error;
  });
  if (room?.collection === COLLECTION && room.game === 'kalah') return room;
  throw new ParlourError('NOT_FOUND', `There is no board with the id ${id}.`);
}

async function sowPit(
  parlour: CallersParlour,
  { id: roomId, pit: asked }: { id: string; pit: string },
  id?: string,
): Promise<Board> {
  const name = asked.toUpperCase();
  const pit = PIT_NAMES.findIndex((known) => known === name);
  if (pit < 0) throw new ParlourError('BAD_REQUEST', `There is no pit ${asked}: use ONE to SIX.`);
  try {
    const seq = await parlour.act<Kalah>(roomId, { id, action: { type: 'sow', pit } });
    // By now the room may have moved on.
    return toBoard(await parlour.read<Kalah>(roomId, { seq }));
  } catch (error) {
    const code = error instanceof ParlourError && error.code;
    if (code === 'ILLEGAL_ACTION') throw new ParlourError(code, `Pit ${name} is empty.`);
    if (code !== 'GAME_OVER') throw error;
    const { winner } = toBoard(await findBoard(parlour, roomId));
    throw new ParlourError(code, `The game is over.${winner ? ` Winner: ${winner}.` : ''}`);
  }
}

async function sendAllBoards(parlour: Parlour, reply: FastifyReply): Promise<void> {
  const filter = { game: 'kalah', collection: COLLECTION, limit: BOARDS_PER_READ };
  const read = (cursor?: string): Promise<{ rooms: Room<Kalah>[]; cursor: string | null }> =>
    parlour.list<Kalah>({ ...filter, order: 'oldest', cursor });
  const first = await read();

  async function* pages(): AsyncGenerator<string> {
    for (let page = first; page.rooms.length > 0; page = await read(page.cursor)) {
      const boards = page.rooms.map((room) => JSON.stringify(toBoard(room)));
      yield (page === first ? '[' : ',') + boards.join(',');
      if (page.cursor === null) break;
      // SQLite answers at once, so without this a fast reader would hold up every room.
      await setImmediate();
    }
    yield ']';
  }
  if (first.rooms.length === 0) await reply.code(204).send();
  else await reply.type('application/json').send(Readable.from(pages(), { objectMode: false }));
}
