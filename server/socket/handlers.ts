import { check } from '../../shared/game/referee.js';
import type { HistoryPage, Requests } from '../../shared/protocol/index.js';
import * as schemas from '../../shared/protocol/requests.js';
import type { Act } from '../../shared/room/commands.js';
import { callersParlour } from '../app/access.js';
import type { Context } from '../app/context.js';
import { creatorOf } from '../limits/accounts.js';
import { SIZES } from '../limits/limits.js';
import { listOwnRooms } from '../rooms/directory.js';
import { readHistory } from '../rooms/history.js';
import { Matchmaker } from '../rooms/matchmaker.js';
import { join, leave, type Arrival } from '../rooms/visits.js';
import type { Connection } from './connection.js';

/** Replies once, or throws. */
export type Handler<Answer = object> = (
  client: Connection,
  payload: unknown,
  reply: (answer: Answer) => void,
) => Promise<void> | void;

type Handlers = { [Name in keyof Requests]: Handler<Requests[Name]['answer']> };

const readAnswer: (json: string) => HistoryPage = JSON.parse;

export function makeHandlers(context: Context): Handlers {
  const { rooms, throttle, counts, metrics } = context;
  const matchmaker = new Matchmaker(rooms);
  return {
    async 'room:create'(client, payload, reply) {
      const request = check(schemas.createRequest, payload);
      reply({ room: await callersParlour(context, client.address, client).create(request) });
    },

    async 'room:join'(viewer, payload, reply) {
      const { roomId, ...visit } = check(schemas.joinRequest, payload);
      const room = await rooms.get(roomId);
      viewer.checkSpace(counts.roomsPerConnection, room);
      await join(room, { ...visit, viewer, welcome: viewer.welcome(reply) });
    },

    async 'room:match'(viewer, payload, reply) {
      const { name, patches, ...wish } = check(schemas.matchRequest, payload);
      viewer.checkSpace(counts.roomsPerConnection);
      await throttle?.take('newRooms', viewer.address);
      const arrival: Arrival = {
        viewer,
        as: 'player',
        name,
        patches,
        welcome: viewer.welcome(reply),
      };
      await matchmaker.match(wish, arrival, creatorOf(viewer.address));
    },

    async 'room:leave'(viewer, payload, reply) {
      const { roomId, keepSeat = false } = check(schemas.leaveRequest, payload);
      const room = await rooms.get(roomId);
      viewer.forget(room);
      await leave(room, viewer, keepSeat);
      reply({});
    },

    async 'room:act'(client, payload, reply) {
      const { roomId, id, action, after, follows } = check(schemas.actRequest, payload);
      const room = await rooms.get(roomId);
      const act: Act = { type: 'act', by: { owner: client.owner }, id, action, after, follows };
      const seq = await room.submit(act, { sender: client });
      metrics.acted();
      reply({ seq });
    },

    async 'room:remove'({ owner }, payload, reply) {
      const { roomId, ...which } = check(schemas.removeRequest, payload);
      await rooms.submit(roomId, { type: 'remove', owner, ...which });
      reply({});
    },

    async 'room:rematch'(client, payload, reply) {
      const { roomId, want } = check(schemas.rematchRequest, payload);
      const room = await rooms.get(roomId);
      const { header, document } = room.snapshot;
      if (want && !document.next) {
        await throttle?.take('newRooms', client.address);
        // Whoever asks, the new room is charged to the creator of this one.
        await rooms.services.accounts?.checkCredit(header.creator);
      }
      await room.submit({ type: want ? 'rematch' : 'decline-rematch', owner: client.owner });
      reply({});
    },

    async 'room:history'({ owner }, payload, reply) {
      const { roomId, ...stretch } = check(schemas.historyRequest, payload);
      // A longer answer would count as so far behind that the next update would drop its reader.
      const maxBytes = SIZES.unreadBytes / 2;
      reply(readAnswer(await readHistory(rooms, roomId, { ...stretch, owner, maxBytes })));
    },

    async 'room:mine'(client, payload, reply) {
      reply(await listOwnRooms(rooms, client, check(schemas.mineRequest, payload ?? {})));
    },

    'server:time': (_client, _payload, reply) => reply({ now: rooms.services.time.now() }),
  };
}
