import { randomUUID } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import type { Game } from '../../shared/game/game.js';
import { check } from '../../shared/game/referee.js';
import { throughJson } from '../../shared/patch/copy.js';
import { ParlourError } from '../../shared/protocol/errors.js';
import { actRequest, createRequest, cursor } from '../../shared/protocol/requests.js';
import type { Plan } from '../../shared/room/create.js';
import { statusSchema } from '../../shared/room/document.js';
import type { Snapshot } from '../../shared/room/log.js';
import type { Person } from '../../shared/room/people.js';
import { revealRoom, viewRoom } from '../../shared/room/views.js';
import { creatorOf } from '../limits/accounts.js';
import { addressOf } from '../limits/address.js';
import { SIZES } from '../limits/limits.js';
import { checkShape } from '../limits/shape.js';
import { listRooms } from '../rooms/directory.js';
import type { Rooms } from '../rooms/rooms.js';
import type { Context } from './context.js';
import type { CallersParlour, CollectedRoom, Parlour, WholeRoom } from './parlour.js';

const collection = z
  .string()
  .min(1)
  .max(200)
  .regex(/^\P{C}*$/u, 'no control characters');

const newRoom = createRequest.extend({
  collection: collection.optional(),
  key: z.string().min(1).max(200).optional(),
  data: z.unknown().optional(),
});

const when = z.strictObject({ seq: z.int().min(0).optional() });

const actionRequest = z.strictObject({
  seat: z.int().optional(),
  action: z.unknown(),
  id: actRequest.shape.id.default(randomUUID),
});

const filter = z.strictObject({
  game: z.string().optional(),
  status: statusSchema.optional(),
  collection: collection.optional(),
  order: z.enum(['newest', 'oldest']).optional(),
  limit: z.int().min(1).max(SIZES.roomsPerPage).default(50),
  cursor,
});

type NewRoom = z.output<typeof newRoom>;

/** Gives the app its `parlour`, and each request the caller's. */
export function decorate(app: FastifyInstance, context: Context): void {
  app.decorate('parlour', hostsParlour(context));
  app.decorateRequest('parlour', {
    getter() {
      return callersParlour(context, addressOf(this.raw, context.trust));
    },
  });
}

function hostsParlour({ rooms, metrics }: Context): Parlour {
  return {
    create: async (request) =>
      showWhole(await rooms.create(planOf(rooms, check(newRoom, request)))),
    read: async (roomId, at = {}) => showWhole(await rooms.read(idOf(roomId), check(when, at).seq)),
    async act(roomId, request) {
      const { seat, action, id } = check(actionRequest, request);
      const seq = await rooms.submit(idOf(roomId), {
        type: 'act',
        by: { seat },
        id: ['host', id],
        action,
      });
      metrics.acted();
      return seq;
    },
    list: async (query = {}) =>
      listRooms(rooms, { ...check(filter, query), unlisted: true }, showWhole),
    async close(roomId) {
      await rooms.submit(idOf(roomId), { type: 'close' });
    },
  };
}

export function callersParlour(
  { rooms, throttle, metrics }: Context,
  address: string,
  person?: Person,
): CallersParlour {
  return {
    address,
    async create(request) {
      const asked = check(newRoom, request);
      if (asked.key !== undefined || asked.data !== undefined) forbid('give a room a key or data');
      const plan = { ...planOf(rooms, asked, person), creator: creatorOf(address) };
      await throttle?.take('newRooms', address);
      return showToCaller(await rooms.create(plan));
    },
    read: async (roomId, at = {}) =>
      showToCaller(await rooms.read(idOf(roomId), check(when, at).seq)),
    async act(roomId, request) {
      checkShape(request);
      const { seat, action, id } = check(actionRequest, request);
      if (seat !== undefined) forbid('act for a seat');
      const seq = await rooms.submit(idOf(roomId), {
        type: 'act',
        by: { owner: null },
        id,
        action,
      });
      metrics.acted();
      return seq;
    },
    list: async (query = {}) => listRooms(rooms, check(filter, query), showToCaller),
    close: () => new Promise(() => forbid('close a room')),
  };
}

function forbid(what: string): never {
  throw new ParlourError('FORBIDDEN', `Only the host’s own code can ${what}.`);
}

function planOf(
  rooms: Rooms,
  { collection, key, data, ...request }: NewRoom,
  maker?: Person,
): Plan {
  return {
    ...rooms.plan(request, maker),
    collection: collection ?? null,
    key: toJson(key),
    data: toJson(data),
  };
}

const idOf = (roomId: unknown): string => check(z.string(), roomId, 'roomId');

const toJson = (value: unknown): string | null =>
  value === undefined ? null : JSON.stringify(value);

const collectionOf = ({ header: { collection } }: Snapshot): { collection?: string } =>
  collection === null ? {} : { collection };

// Whoever calls knows the room's game, which nothing here could check. They get a copy, to change as they like.

function showToCaller<G extends Game>(room: Snapshot): CollectedRoom<G>;
function showToCaller(room: Snapshot): CollectedRoom {
  return { ...throughJson(viewRoom(room, null)), ...collectionOf(room) };
}

function showWhole<G extends Game>(room: Snapshot): WholeRoom<G>;
function showWhole(room: Snapshot): WholeRoom {
  const { data: json } = room.header;
  const data: unknown = json === null ? undefined : JSON.parse(json);
  return {
    ...throughJson(revealRoom(room)),
    ...collectionOf(room),
    ...(json !== null && { data }),
  };
}
