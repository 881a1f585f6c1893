import { createServer } from 'node:http';
import type { Duplex } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import type { Server, Socket } from 'socket.io';
import type { Context } from '../app/context.js';
import { addressOf } from '../limits/address.js';
import { claimUpgrades } from './upgrades.js';

type Session = Socket['conn'];

const PATH = '/socket.io/';

/** Socket.IO's share of the app's requests and connections. */
export class Traffic {
  readonly #ids = new WeakMap<Session, string>();
  /** The WebSockets of sessions that began by polling, by the session's id. */
  readonly #upgraded = new Map<string | undefined, Duplex>();

  constructor(scope: FastifyInstance, io: Server, { trust, backlogs }: Context) {
    // This server never listens. On the app's own, Socket.IO would take its polls before they are
    // paced, and miss those on the second listener that Fastify opens for "localhost".
    const relay = createServer();
    io.attach(relay, { path: '/' });
    io.engine.on('connection', (session: Session) => this.#ids.set(session, session.transport.sid));

    void scope.register((polls, _options, done) => {
      // A hook, so that the body stays unread, and the hooks that the site adds later are passed over.
      polls.addHook('onRequest', (request, reply, next) => {
        reply.hijack();
        relay.emit('request', request.raw, reply.raw);
        next();
      });
      // A poll's address names its session, which stands for its user, so it is not logged.
      polls.all(
        PATH,
        { logLevel: 'silent', config: { cors: false }, schema: { hide: true } },
        () => undefined,
      );
      done();
    });
    claimUpgrades(scope.server, scope.prefix + PATH, (request, tcp, head) => {
      backlogs.watch(addressOf(request, trust), tcp, tcp);
      const id = URL.parse(request.url ?? '', 'http://parlour')?.searchParams.get('sid');
      if (id) {
        this.#upgraded.set(id, tcp);
        tcp.once('close', () => this.#upgraded.delete(id));
      }
      relay.emit('upgrade', request, tcp, head);
    });
  }

  /** Waits until a WebSocket has taken what it was sent. */
  async caughtUp({ conn: session }: Socket): Promise<void> {
    // Answers are written at the end of a turn of the event loop.
    await setImmediate();
    if (session.transport.name !== 'websocket') return;
    const tcp = this.#upgraded.get(this.#ids.get(session)) ?? session.request.socket;
    if (!tcp.writableNeedDrain) return;
    // Meanwhile no requests pile up, and a reader that has stopped cannot answer its ping.
    tcp.pause();
    await new Promise<void>((resolve) => {
      const done = (): void => {
        tcp.off('drain', done).off('close', done);
        resolve();
      };
      tcp.on('drain', done).on('close', done);
    });
    tcp.resume();
  }
}
