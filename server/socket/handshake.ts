import { createHash } from 'node:crypto';
import type { Server, Socket } from 'socket.io';
import { ParlourError } from '../../shared/protocol/errors.js';
import { TOKEN_LENGTH } from '../../shared/protocol/index.js';
import type { Caller } from '../app/caller.js';
import type { Context } from '../app/context.js';
import { toRefusal } from '../app/failures.js';
import type { Credentials } from '../app/options.js';
import type { Origins } from '../app/origins.js';
import { addressOf } from '../limits/address.js';
import { Tally } from '../limits/tally.js';

type Transport = Socket['conn'];

const CONNECT_PACKET = '0';
const MAX_CONNECT_PACKETS = 10;

/** Decides who may connect. Fastify's hooks do not see Socket.IO, so its limits are kept here. */
export function guardHandshake(
  io: Server,
  context: Context,
  enter: (socket: Socket, caller: Caller) => void,
): void {
  const { trust, throttle, counts, metrics, gate, log } = context;
  const open = new Tally();
  const addresses = new WeakMap<Transport, string>();
  const callers = new WeakMap<Socket, Caller>();

  function onClose(this: Transport): void {
    open.add(addresses.get(this) ?? '', -1);
  }

  io.engine.on('connection', (transport: Transport) => {
    const address = addressOf(transport.request, trust);
    addresses.set(transport, address);
    transport.on('close', onClose);
    limitKnocking(transport);
    // Those just over the limit are told why, below. Far over it, nobody is listening.
    if (open.add(address, 1) > 2 * counts.connectionsPerAddress) transport.close(true);
  });

  async function identify(socket: Socket): Promise<void> {
    const address = addresses.get(socket.conn) ?? '';
    await throttle?.take('newConnections', address);
    if (open.of(address) > counts.connectionsPerAddress) {
      const message = `Too many connections from one address: the limit is ${counts.connectionsPerAddress}.`;
      throw new ParlourError('RATE_LIMITED', message, 5000);
    }
    const token = hashOf(socket.handshake.auth.token);
    callers.set(
      socket,
      await gate.admit(address, token, () => credentialsOf(socket, gate.origins)),
    );
  }

  io.use((socket, next) => {
    identify(socket).then(
      () => next(),
      (error: unknown) => {
        const refusal = toRefusal(error, log);
        metrics.refused(refusal.code);
        next(Object.assign(new Error(refusal.message), { data: refusal.toJSON() }));
      },
    );
  });

  io.on('connection', (socket) => {
    const caller = callers.get(socket);
    callers.delete(socket);
    if (caller) enter(socket, caller);
  });
}

/** Socket.IO answers each CONNECT packet past the outbox, and may make a socket for each. */
function limitKnocking(transport: Transport): void {
  let knocks = 0;
  transport.on('message', (packet: unknown) => {
    const knock = typeof packet === 'string' && packet.startsWith(CONNECT_PACKET);
    if (knock && ++knocks > MAX_CONNECT_PACKETS) transport.close(true);
  });
}

function credentialsOf({ handshake, request }: Socket, origins: Origins): Credentials {
  const credential: unknown = handshake.auth.credential ?? undefined;
  if (credential !== undefined && typeof credential !== 'string') {
    throw new ParlourError('BAD_REQUEST', 'The credential must be a string.');
  }
  // Any page can poll by JSONP, through script tags that name no origin.
  const headers = origins.headersOf(request, { foreign: 'j' in handshake.query });
  return { credential: credential || undefined, headers };
}

function hashOf(token: unknown): string | null {
  if (token === undefined || token === null) return null;
  const { min, max } = TOKEN_LENGTH;
  if (typeof token !== 'string' || token.length < min || token.length > max) {
    throw new ParlourError(
      'BAD_REQUEST',
      `The token must be a string of ${min} to ${max} characters.`,
    );
  }
  return createHash('sha256').update(token).digest('base64url');
}
