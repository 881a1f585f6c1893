import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { Server, type Socket } from 'socket.io';
import { ParlourError } from '../../shared/protocol/errors.js';
import type { Greeting, Requests } from '../../shared/protocol/index.js';
import { quoted } from '../../shared/protocol/text.js';
import type { Context } from '../app/context.js';
import { toRefusal } from '../app/failures.js';
import { SIZES } from '../limits/limits.js';
import { checkShape } from '../limits/shape.js';
import { OutOfOrder } from '../rooms/action-ids.js';
import type { Time } from '../rooms/time.js';
import { Connection } from './connection.js';
import { guardHandshake } from './handshake.js';
import { makeHandlers, type Handler } from './handlers.js';
import { Traffic } from './traffic.js';
import { Wire, type Request } from './wire.js';

/**
 * How each request takes its turn on a connection. Visits go one at a time, and changes wait for
 * the visits before them. Reads go one at a time too, but hold nothing else up. An `entry` is a
 * visit that, like a read, may have megabytes for its answer.
 */
const TURNS = {
  'room:join': 'entry',
  'room:match': 'entry',
  'room:leave': 'visit',
  'room:remove': 'visit',
  'room:bot': 'visit',
  'room:start': 'visit',
  'room:rematch': 'visit',
  'room:act': 'change',
  'room:signal': 'change',
  'room:create': 'read',
  'room:history': 'read',
  'room:mine': 'read',
  'server:time': 'none',
} as const satisfies Record<keyof Requests, string>;

const isRequest = (name: unknown): name is keyof Requests =>
  typeof name === 'string' && Object.hasOwn(TURNS, name);

/** As far ahead as a timer can be set. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Serve = () => Promise<unknown> | undefined;

export interface Sockets {
  /** Closes every connection in a way that has its client come back. */
  close(): Promise<void>;
}

export function attachSockets(scope: FastifyInstance, context: Context): Sockets {
  const { gate, metrics, throttle, backlogs, time, log } = context;
  const io = new Server({
    serveClient: false,
    cors: ({ headers: { origin } }, give) =>
      give(null, gate.origins.lists(origin) ? { origin, credentials: true } : { origin: '*' }),
    maxHttpBufferSize: SIZES.packetBytes,
    connectTimeout: 10_000,
    pingInterval: 10_000,
    pingTimeout: 10_000,
  });
  const traffic = new Traffic(scope, io, context);
  metrics.gauge('parlour_connections', 'Open Socket.IO connections.', () => io.engine.clientsCount);

  const clients = new Map<unknown, Connection>();
  const handlers: Record<keyof Requests, Handler> = makeHandlers(context);

  /** A large answer is made only once the one before it has been taken. */
  async function whenRead(socket: Socket, client: Connection, answer: Serve): Promise<void> {
    await traffic.caughtUp(socket);
    if (client.closed) return;
    await answer();
    backlogs.trim(client.caller.address);
  }

  async function serve(
    socket: Socket,
    client: Connection,
    { name, payload, receipt }: Request,
  ): Promise<void> {
    try {
      if (name === 'room:signal') throttle?.takeSignal(client.id, client.caller.address);
      else throttle?.takeRequest(client.id, client.caller.address);
      if (!isRequest(name)) {
        throw new ParlourError('BAD_REQUEST', `There is no request ${quoted(String(name))}.`);
      }
      checkShape(payload);
      const reply = (fields: object): void => client.wire.answer(receipt, { ok: true, ...fields });
      const answer: Serve = () => handlers[name](client, payload, reply);
      const turn = TURNS[name];
      if (turn === 'entry') await client.visits.run(() => whenRead(socket, client, answer));
      else if (turn === 'read') await client.reads.run(() => whenRead(socket, client, answer));
      else if (turn === 'visit') await client.visits.run(async () => answer());
      else {
        if (turn === 'change' && client.visits.end) await client.visits.end;
        await answer();
      }
    } catch (error) {
      const refusal = toRefusal(error, log, roomIdOf(payload));
      // Operators alert on UNAVAILABLE, and this one only echoes the refusal of an earlier action.
      if (!(refusal instanceof OutOfOrder)) metrics.refused(refusal.code);
      client.wire.answer(receipt, { ok: false, error: refusal.toJSON() });
    }
  }

  guardHandshake(io, context, (socket: Socket, caller) => {
    // A dead connection would keep its seat online, and so from being freed, until its ping is missed.
    const replaced = clients.get(socket.handshake.auth.replaces);
    if (caller.token !== null && replaced?.caller.token === caller.token) replaced.drop();

    const client = new Connection(socket.id, caller, new Wire(socket));
    clients.set(client.id, client);
    client.wire.listen((request) => void serve(socket, client, request));
    if (gate.authenticates) greet(socket, client, time);
    socket.on('disconnect', () => {
      clients.delete(client.id);
      client.close();
    });
  });

  return {
    async close() {
      // Lets the last answers go out first.
      await setImmediate();
      io.engine.close();
    },
  };
}

/** Tells a client whom it is taken for, and ends that when the user's login does. */
function greet(socket: Socket, client: Connection, time: Time): void {
  const { user, name } = client.caller;
  const greeting: Greeting = { user: user && { name } };
  client.send({ event: 'server:user', json: JSON.stringify(greeting) });
  if (!user?.expiresAt) return;
  const leftMs = Math.min(user.expiresAt - time.now(), LONGEST_TIMER_MS);
  socket.on(
    'disconnect',
    time.after(leftMs, () => client.drop()),
  );
}

function roomIdOf(payload: unknown): string | undefined {
  const named = typeof payload === 'object' && payload !== null && 'roomId' in payload;
  return named && typeof payload.roomId === 'string' ? payload.roomId : undefined;
}
