import { randomUUID } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { check } from '../../shared/game/referee.js';
import { ParlourError } from '../../shared/protocol/errors.js';
import { actRequest, createRequest } from '../../shared/protocol/requests.js';
import { statusSchema } from '../../shared/room/document.js';
import type { Snapshot } from '../../shared/room/log.js';
import { revealRoom, viewRoom } from '../../shared/room/views.js';
import { addressOf } from '../limits/address.js';
import { SIZES } from '../limits/limits.js';
import { checkShape } from '../limits/shape.js';
import { listRooms } from '../rooms/directory.js';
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
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'not one that a page gave')
    .transform(Number)
    .nullish(),
});

/** Gives the app its `parlour`, and each request the caller's. */
export function decorate(app: FastifyInstance, context: Context): void {
  app.decorate('parlour', accessFor(context, null));
  app.decorateRequest('parlour', {
    getter() {
      return accessFor(context, addressOf(this.raw, context.trust));
    },
  });
}

/** For a caller at an address, or with `null` for the host. Whoever calls knows the game's types. */
export function accessFor(context: Context, address: null): Parlour;
export function accessFor(context: Context, address: string): CallersParlour;
export function accessFor({ rooms, throttle, metrics }: Context, address: string | null): object {
  const trusted = address === null;
  const show = trusted ? showWhole : showToCaller;
  const forbid = (what: string): void => {
    if (!trusted) throw new ParlourError('FORBIDDEN', `Only the host’s own code can ${what}.`);
  };

  return {
    ...(!trusted && { address }),

    async create(request: unknown) {
      const { collection = null, key, data, ...wish } = check(newRoom, request);
      if (key !== undefined || data !== undefined) forbid('give a room a key or data');
      const plan = rooms.plan(wish);
      if (!trusted) await throttle?.take('newRooms', address);
      const [hostKey, hostData] = [toJson(key), toJson(data)];
      return show(await rooms.create({ ...plan, collection, hostKey, hostData }));
    },

    read: async (roomId: unknown, at: unknown = {}) =>
      show(await rooms.read(idOf(roomId), check(when, at).seq)),

    async act(roomId: unknown, request: unknown) {
      if (!trusted) checkShape(request);
      const { seat, action, id } = check(actionRequest, request);
      if (seat !== undefined) forbid('act for a seat');
      const by = trusted ? { seat } : { owner: null };
      const seq = await rooms.submit(idOf(roomId), { type: 'act', by, id, action });
      metrics.acted();
      return seq;
    },

    list: async (query: unknown = {}) =>
      listRooms(rooms, { ...check(filter, query), unlisted: trusted }, show),

    async close(roomId: unknown) {
      forbid('close a room');
      await rooms.submit(idOf(roomId), { type: 'close' });
    },
  };
}

const idOf = (roomId: unknown): string => check(z.string(), roomId, 'roomId');

const toJson = (value: unknown): string | null =>
  value === undefined ? null : JSON.stringify(value);

const collectionOf = ({ header: { collection } }: Snapshot): { collection?: string } =>
  collection === null ? {} : { collection };

const showToCaller = (room: Snapshot): CollectedRoom => ({
  ...viewRoom(room, null),
  ...collectionOf(room),
});

function showWhole(room: Snapshot): WholeRoom {
  const { hostData } = room.header;
  const data: unknown = hostData === null ? undefined : JSON.parse(hostData);
  return { ...revealRoom(room), ...collectionOf(room), ...(hostData !== null && { data }) };
}
