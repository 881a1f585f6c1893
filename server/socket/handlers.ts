import { check } from '../../shared/game/referee.js';
import type { HistoryPage, Requests } from '../../shared/protocol/index.js';
import * as schemas from '../../shared/protocol/requests.js';
import { asSpectator } from '../../shared/room/views.js';
import type { Context } from '../app/context.js';
import { SIZES } from '../limits/limits.js';
import type { Connection } from './connection.js';

/** Replies once, or throws. */
export type Handler<Answer = object> = (
  client: Connection,
  payload: unknown,
  reply: (answer: Answer) => void,
) => Promise<unknown> | undefined;

type Handlers = { [Name in keyof Requests]: Handler<Requests[Name]['answer']> };

const readAnswer: (json: string) => HistoryPage = JSON.parse;

export function makeHandlers({ counts, time, metrics }: Context): Handlers {
  return {
    async 'room:create'({ caller }, payload, reply) {
      reply({ room: asSpectator(await caller.create(check(schemas.createRequest, payload))) });
    },

    async 'room:join'(viewer, payload, reply) {
      const { roomId, ...visit } = check(schemas.joinRequest, payload);
      viewer.checkSpace(counts.roomsPerConnection, roomId);
      await viewer.caller.join(roomId, { ...visit, viewer, welcome: viewer.welcome(reply) });
    },

    async 'room:match'(viewer, payload, reply) {
      const { name, patches, ...wish } = check(schemas.matchRequest, payload);
      viewer.checkSpace(counts.roomsPerConnection);
      const welcome = viewer.welcome(reply);
      await viewer.caller.match(wish, { viewer, as: 'player', name, patches, welcome });
    },

    async 'room:leave'(viewer, payload, reply) {
      const { roomId, keepSeat = false } = check(schemas.leaveRequest, payload);
      viewer.forget(roomId);
      await viewer.caller.leave(roomId, viewer, keepSeat);
      reply({});
    },

    'room:act'(sender, payload, reply) {
      const request = check(schemas.actRequest, payload);
      const onDone = (seq: number): void => {
        metrics.acted();
        reply({ seq });
      };
      return sender.caller.act(request.roomId, request, { sender, onDone });
    },

    async 'room:remove'({ caller }, payload, reply) {
      const { roomId, ...which } = check(schemas.removeRequest, payload);
      await caller.remove(roomId, which);
      reply({});
    },

    async 'room:bot'({ caller }, payload, reply) {
      const { roomId, ...which } = check(schemas.botRequest, payload);
      await caller.seatBot(roomId, which);
      reply({});
    },

    async 'room:start'({ caller }, payload, reply) {
      await caller.start(check(schemas.startRequest, payload).roomId);
      reply({});
    },

    async 'room:signal'(sender, payload, reply) {
      const { roomId, data } = check(schemas.signalRequest, payload);
      await sender.caller.signal(roomId, sender, data);
      reply({});
    },

    async 'room:rematch'({ caller }, payload, reply) {
      const { roomId, want } = check(schemas.rematchRequest, payload);
      await (want ? caller.rematch(roomId) : caller.declineRematch(roomId));
      reply({});
    },

    async 'room:history'({ caller }, payload, reply) {
      const { roomId, ...stretch } = check(schemas.historyRequest, payload);
      // A longer answer would count as so far behind that the next update would drop its reader.
      const maxBytes = SIZES.unreadBytes / 2;
      reply(readAnswer(await caller.history(roomId, { ...stretch, maxBytes }, 'seat')));
    },

    async 'room:mine'({ caller }, payload, reply) {
      reply(await caller.listOwn(check(schemas.mineRequest, payload ?? {})));
    },

    'server:time'(_client, _payload, reply) {
      reply({ now: time.now() });
    },
  };
}
