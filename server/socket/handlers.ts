import type { Requests } from '../../shared/protocol/index.js';
import { check } from '../../shared/game/referee.js';
import type { Context } from '../app/context.js';
import { listOwnRooms } from '../rooms/directory.js';
import { planRoom } from '../rooms/founding.js';
import { Matchmaker } from '../rooms/matchmaker.js';
import { act, join, leave, rematch } from '../rooms/requests.js';
import { viewRoom } from '../rooms/views.js';
import * as schemas from '../../shared/protocol/requests.js';
import type { Connection } from './connection.js';

/** Replies once, or throws. */
export type Handler<Answer = object> = (
  client: Connection,
  payload: unknown,
  reply: (answer: Answer) => void,
) => Promise<void> | void;

type Handlers = { [Name in keyof Requests]: Handler<Requests[Name]['answer']> };

export function makeHandlers({ rooms, throttle, counts, metrics }: Context): Handlers {
  const matchmaker = new Matchmaker(rooms);
  return {
    async 'room:create'(client, payload, reply) {
      const plan = planRoom(rooms.services, check(schemas.createRequest, payload));
      await throttle?.take('newRooms', client.address);
      reply({ room: viewRoom(plan.game, await rooms.create(plan), null) });
    },

    'room:join': (viewer, payload, reply) =>
      viewer.inTurn(async () => {
        const { roomId, as, name } = check(schemas.joinRequest, payload);
        const room = await rooms.get(roomId);
        viewer.checkSpace(counts.roomsPerConnection, room);
        await join(room, { viewer, as, name, welcome: viewer.welcome(reply) });
      }),

    'room:match': (viewer, payload, reply) =>
      viewer.inTurn(async () => {
        const { name, ...wish } = check(schemas.matchRequest, payload);
        viewer.checkSpace(counts.roomsPerConnection);
        await throttle?.take('newRooms', viewer.address);
        await matchmaker.match(wish, {
          viewer,
          as: 'player',
          name,
          welcome: viewer.welcome(reply),
        });
      }),

    'room:leave': (viewer, payload, reply) =>
      viewer.inTurn(async () => {
        const { roomId, keepSeat = false } = check(schemas.leaveRequest, payload);
        const room = await rooms.get(roomId);
        viewer.forget(room);
        await leave(room, viewer, keepSeat);
        reply({});
      }),

    async 'room:act'(client, payload, reply) {
      const move = check(schemas.actRequest, payload);
      if (client.settling) await client.settling;
      const seq = await act(await rooms.get(move.roomId), client.owner, move);
      metrics.acted();
      reply({ seq });
    },

    async 'room:rematch'(client, payload, reply) {
      const room = await rooms.get(check(schemas.rematchRequest, payload).roomId);
      if (room.table.summary.next === null) await throttle?.take('newRooms', client.address);
      await rematch(room, client.owner);
      reply({});
    },

    async 'room:mine'(client, _payload, reply) {
      reply({ rooms: await listOwnRooms(rooms, client.owner) });
    },

    'server:time': (_client, _payload, reply) => reply({ now: rooms.services.time.now() }),
  };
}
