import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { check } from '../../shared/game/referee.js';
import { ParlourError } from '../../shared/protocol/errors.js';
import { actRequest, createRequest, cursor } from '../../shared/protocol/requests.js';
import { reserveSeats } from '../../shared/room/create.js';
import { statusSchema } from '../../shared/room/document.js';
import { seatOf } from '../../shared/room/people.js';
import { addressOf } from '../limits/address.js';
import { SIZES } from '../limits/limits.js';
import { checkShape } from '../limits/shape.js';
import { listRooms } from '../rooms/directory.js';
import type { Rooms } from '../rooms/rooms.js';
import type { Context } from './context.js';
import { userSchema } from './hooks.js';
import type { Metrics } from './metrics.js';
import type { CallersParlour, Parlour } from './parlour.js';
import { showToCaller, showWhole } from './show.js';

const collection = z
  .string()
  .min(1)
  .max(200)
  .regex(/^\P{C}*$/u, 'no control characters');

const newRoom = createRequest.extend({
  collection: collection.optional(),
  key: z.string().min(1).max(200).optional(),
  data: z.unknown().optional(),
  players: z.array(userSchema.pick({ id: true, name: true })).optional(),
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

/** `app.parlour` */
export function sitesParlour(rooms: Rooms, metrics: Metrics): Parlour {
  return {
    async create(request) {
      const { collection = null, key, data, players = [], ...asked } = check(newRoom, request);
      const plan = reserveSeats(
        rooms.plan(players.length > 0 ? { ...asked, listed: asked.listed ?? false } : asked),
        players,
      );
      return showWhole(
        await rooms.create({ ...plan, collection, key: toJson(key), data: toJson(data) }),
      );
    },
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

/** `request.parlour` */
export function callersParlour(
  { gate, trust, metrics }: Context,
  http: FastifyRequest,
): CallersParlour {
  return {
    address: addressOf(http.raw, trust),
    async create(request) {
      const { collection, key, data, players, ...asked } = check(newRoom, request);
      if ([key, data, players].some((given) => given !== undefined)) {
        forbid('give a room a key, data or players');
      }
      const caller = await gate.callerOf(http);
      return showToCaller(await caller.create(asked, collection), null);
    },
    async read(roomId, at = {}) {
      const caller = await gate.callerOf(http);
      const room = await caller.read(idOf(roomId), check(when, at).seq);
      return showToCaller(room, seatOf(room.document, caller));
    },
    async act(roomId, request) {
      checkShape(request);
      const { seat, action, id } = check(actionRequest, request);
      if (seat !== undefined) forbid('act for a seat');
      const seq = await (await gate.callerOf(http)).act(idOf(roomId), { id, action });
      metrics.acted();
      return seq;
    },
    async list(query = {}) {
      const caller = await gate.callerOf(http);
      return caller.list(check(filter, query), (room) => showToCaller(room, null));
    },
    close: () => new Promise(() => forbid('close a room')),
  };
}

function forbid(what: string): never {
  throw new ParlourError('FORBIDDEN', `Only the site’s own code can ${what}.`);
}

const idOf = (roomId: unknown): string => check(z.string(), roomId, 'roomId');

const toJson = (value: unknown): string | null =>
  value === undefined ? null : JSON.stringify(value);
