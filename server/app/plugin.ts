import type { FastifyInstance, FastifyPluginAsync, RegisterOptions } from 'fastify';
import fastifyPlugin from 'fastify-plugin';
import { hostGames } from '../games/load-games.js';
import { checkGamePages } from '../http/game-pages.js';
import { checkPageFolder } from '../http/own-page.js';
import { addRoutes } from '../http/routes.js';
import { paceReaders } from '../limits/readers.js';
import { limitTcp } from '../limits/tcp.js';
import { systemTime, type Time } from '../rooms/time.js';
import { attachSockets } from '../socket/sockets.js';
import { DEFAULT_DATABASE } from '../store/open.js';
import { callersParlour } from './access.js';
import { PlainError } from './failures.js';
import { Metrics } from './metrics.js';
import type { PluginOptions } from './options.js';
import { openBackend } from './wiring.js';

const OPTIONS: string[] = [
  'prefix',
  'games',
  'database',
  'redis',
  'page',
  'publicUrl',
  'trustProxy',
  'rateLimit',
  'retentionMs',
  'logLevel',
  'logSerializers',
  'authenticate',
  'allow',
  'onFinished',
  'origins',
] satisfies (keyof (PluginOptions & RegisterOptions))[];

/** Serves Parlour inside a site's own Fastify app, which gains `app.parlour` and `request.parlour`. */
export const parlour: FastifyPluginAsync<PluginOptions> = fastifyPlugin(
  async (app, options: PluginOptions) => {
    // A misspelt hook would let everyone in, without a word.
    const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
    if (unknown)
      throw new PlainError(`Parlour has no option "${unknown}". It has ${OPTIONS.join(', ')}.`);
    await addParlour(app, options, { clock: systemTime, metrics: new Metrics(), ownsApp: false });
  },
  { name: 'parlour', fastify: '5.x' },
);

interface Setting {
  clock: Time;
  metrics: Metrics;
  /** In a site's app, Parlour's limits and its 404 page stay within its own routes. */
  ownsApp: boolean;
}

export async function addParlour(
  app: FastifyInstance,
  options: PluginOptions,
  { clock, metrics, ownsApp }: Setting,
): Promise<void> {
  const { database = DEFAULT_DATABASE, page, logLevel, publicUrl = null } = options;
  const hosted = hostGames(options.games);
  const folder = page === undefined ? null : checkPageFolder(page, database);
  const gamePages = checkGamePages(hosted, database);
  const log = logLevel === undefined ? app.log : app.log.child({}, { level: logLevel });
  const backend = await openBackend(options, { hosted, clock, log, metrics });
  const { context } = backend;

  async function serve(scope: FastifyInstance): Promise<void> {
    if (ownsApp) limitTcp(app, context.trust, context.counts.tcpPerAddress);
    (ownsApp ? app : scope).addHook('onRequest', paceReaders(context));
    const sockets = attachSockets(scope, context);
    await addRoutes(scope, context, { hosted, folder, gamePages, publicUrl, ownsApp });
    app.addHook('onReady', (done) => {
      backend.ready();
      done();
    });
    app.addHook('preClose', async () => {
      // Fastify ends the connections that are idle. One that is so later would be kept for 72 s.
      app.server.keepAliveTimeout = 1;
      await backend.stop();
      await sockets.close();
    });
    app.addHook('onClose', () => backend.close());
  }

  try {
    app.decorate('parlour', backend.parlour);
    app.decorateRequest('parlour', {
      getter() {
        return callersParlour(context, this);
      },
    });
    await app.register(serve, { prefix: options.prefix?.trim().replace(/\/+$/, '') });
  } catch (error) {
    // A game's routes may fail to load, and the database must not stay locked then.
    await backend.stop();
    await backend.close();
    throw error;
  }
}
