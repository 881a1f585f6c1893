import { io, type Socket } from 'socket.io-client';
import type { ErrorBody, ParlourError } from '../../shared/protocol/errors.js';
import type { Greeting } from '../../shared/protocol/index.js';
import type { CredentialSource } from './credential.js';
import { toError } from './failures.js';
import { LONGEST_HANDSHAKE_MS, PollingTransport, WebSocketTransport } from './transports.js';

const FIRST_HANDSHAKE_MS = 2000;
/** A server that has opened the transport is alive, and gives its site's `authenticate` 5 s. */
const ADMISSION_MS = 7000;

export interface Endpoint {
  root: URL;
  token: string;
  /** Asked anew for each connection and each HTTP request. */
  credential: CredentialSource;
  /** Whether requests to another origin carry cookies. */
  cookies: boolean;
}

interface Call extends Omit<Endpoint, 'credential'> {
  credential?: string;
  /** The id of the last connection, which the server may not know to be dead. */
  replaces?: string;
  /** It may come in the same breath as the connection itself. */
  onGreeting: (greeting: Greeting) => void;
}

type Transport = typeof WebSocketTransport | typeof PollingTransport;

/** A connection, the server's refusal, or neither. */
export type Outcome = Socket | ParlourError | 'silence' | 'failure';

/** Tries once to connect, after `silences` tries that met with silence. */
export function dial(call: Call, silences: number, closing: AbortSignal): Promise<Outcome> {
  // Polling needs sticky sessions, so it is tried only once a WebSocket has failed or hung.
  const ways: Transport[][] =
    silences === 0
      ? [[WebSocketTransport, PollingTransport]]
      : [[WebSocketTransport], [PollingTransport, WebSocketTransport]];
  // Short at first, to get past a frozen server, and longer later, for a slow network.
  const stepMs = Math.min(FIRST_HANDSHAKE_MS * Math.ceil((silences + 1) / 3), LONGEST_HANDSHAKE_MS);
  return firstToConnect(
    ways.map((transports) => open(call, transports)),
    stepMs,
    closing,
  );
}

/** Socket.IO alone leaves a transport that is still opening, and Chromium lets no other pass it. */
export function hangUp(socket: Socket): void {
  socket.off().disconnect();
  socket.io.engine.transport.close();
}

function open({ root, cookies, onGreeting, ...auth }: Call, transports: Transport[]): Socket {
  return io(root.origin, {
    path: `${root.pathname}socket.io/`,
    auth: { ...auth, sizeNotices: true },
    transports,
    tryAllTransports: transports[0] === WebSocketTransport,
    withCredentials: cookies,
    forceNew: true,
    reconnection: false,
    timeout: LONGEST_HANDSHAKE_MS,
  }).on('server:user', onGreeting);
}

/** Opening the transport may take `stepMs`, and being let in at least as long again. */
function firstToConnect(sockets: Socket[], stepMs: number, closing: AbortSignal): Promise<Outcome> {
  return new Promise((resolve) => {
    const trying = new Set(sockets);
    let deadline: ReturnType<typeof setTimeout> | undefined;

    function finish(outcome: Outcome): void {
      clearTimeout(deadline);
      closing.removeEventListener('abort', onClosing);
      for (const socket of sockets) {
        if (socket === outcome) socket.off('connect').off('disconnect').off('connect_error');
        else hangUp(socket);
      }
      resolve(outcome);
    }
    function onClosing(): void {
      finish('failure');
    }
    function allow(ms: number): void {
      clearTimeout(deadline);
      deadline = setTimeout(() => finish('silence'), ms);
    }

    for (const socket of sockets) {
      const fail = (): void => {
        if (trying.delete(socket) && trying.size === 0) finish('failure');
      };
      socket.io.once('open', () => allow(Math.max(stepMs, ADMISSION_MS)));
      socket.on('connect', () => finish(socket)).on('disconnect', fail);
      socket.on('connect_error', ({ message, data }: Error & { data?: ErrorBody }) => {
        // Only the server's own refusal leaves a socket inactive.
        if (socket.active) fail();
        else finish(toError(data ?? { code: 'BAD_REQUEST', message }));
      });
    }
    closing.addEventListener('abort', onClosing);
    allow(stepMs);
  });
}
