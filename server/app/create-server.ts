import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import type { Game } from '../../shared/game/game.js';
import { BotPool } from '../bots/pool.js';
import { decorate } from './access.js';
import type { Context } from './context.js';
import type { HostedGame } from '../games/built-in.js';
import { hostGames } from '../games/load-games.js';
import { setUpApi } from '../http/api.js';
import { errorHandler, hostErrorHandler } from '../http/errors.js';
import { badAddress } from '../http/not-found.js';
import { checkPageFolder, ownPage, sdkModule } from '../http/own-page.js';
import { page } from '../http/page.js';
import { roomsApi } from '../http/rooms-api.js';
import { statusApi } from '../http/status-api.js';
import { StorageAccounts } from '../limits/accounts.js';
import { compileTrust, type TrustProxy } from '../limits/address.js';
import { Backlogs } from '../limits/backlogs.js';
import { COUNTS, LIFTED_COUNTS, SIZES, TIMES } from '../limits/limits.js';
import { paceReaders } from '../limits/readers.js';
import { limitTcp } from '../limits/tcp.js';
import { Throttle } from '../limits/throttle.js';
import { createLog } from './log.js';
import { Metrics } from './metrics.js';
import { GroupCommit } from '../store/group-commit.js';
import { Rooms } from '../rooms/rooms.js';
import { systemChance } from '../rooms/chance.js';
import { steady, systemTime, type Time } from '../rooms/time.js';
import { startUpkeep } from '../rooms/upkeep.js';
import { openServices } from '../cluster/open.js';
import { attachSockets } from '../socket/sockets.js';
import { DEFAULT_DATABASE } from '../store/open.js';

export interface ServerOptions {
  /** The games to offer. The default is the built-in ones. */
  games?: (Game | HostedGame)[];
  /** A SQLite file, or a `postgres://` URL. */
  database?: string;
  /** A `redis://` URL, which joins this server to the others on the same PostgreSQL. */
  redis?: string;
  /** A folder with an `index.html`, to serve in place of Parlour's own page. */
  page?: string;
  /** What invite links and QR codes carry. */
  publicUrl?: string;
  trustProxy?: TrustProxy;
  /** `false` lifts every limit on rates and counts. */
  rateLimit?: boolean;
  /** Deletes rooms that have been idle for this long. The default keeps them. */
  retentionMs?: number;
  logLevel?: string;
}

/** Builds a whole Parlour. Add routes if you like, then call `listen`. */
export function createServer(options: ServerOptions = {}): Promise<FastifyInstance> {
  return buildServer(options, systemTime);
}

/** Tests bring a clock that they can set. */
export async function buildServer(options: ServerOptions, clock: Time): Promise<FastifyInstance> {
  const { database = DEFAULT_DATABASE, rateLimit = true, publicUrl = null } = options;
  const hosted = hostGames(options.games);
  const folder = options.page === undefined ? null : checkPageFolder(options.page, database);
  const trust = compileTrust(options.trustProxy ?? false);
  const log = createLog(options.logLevel ?? 'info');
  const { store, cluster } = await openServices(database, options.redis, log);
  const time = steady(clock, await store.latestTime().catch(() => 0), log);

  const metrics = new Metrics();
  const counts = rateLimit ? COUNTS : LIFTED_COUNTS;
  const bots = new BotPool(
    new Map(hosted.flatMap(({ game, bot }) => (bot ? [[game.id, bot]] : []))),
    log,
  );
  const rooms = new Rooms({
    games: new Map(hosted.map(({ game }) => [game.id, game])),
    commits: new GroupCommit(store, time, (entries, ms) => metrics.committed(entries, ms)),
    peers: cluster.peers,
    limits: counts,
    accounts: rateLimit ? new StorageAccounts(time, cluster.debts) : undefined,
    store,
    bots,
    time,
    chance: systemChance,
    log,
  });
  metrics.gauge('parlour_rooms', 'Rooms in memory.', () => rooms.loaded.size);
  const context: Context = {
    rooms,
    metrics,
    trust,
    counts,
    throttle: rateLimit ? new Throttle(time, cluster.countShared) : null,
  };

  const loggerInstance: FastifyBaseLogger = log;
  const app = Fastify({
    loggerInstance,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: SIZES.requestBytes,
    requestTimeout: TIMES.requestMs,
    // Node swaps the two if the headers have longer, which gives a slow body that longer time.
    http: { headersTimeout: TIMES.requestMs },
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: SIZES.requestBytes },
    trustProxy: trust,
    frameworkErrors: badAddress(errorHandler(metrics)),
  });
  decorate(app, context);
  const backlogs = new Backlogs(counts.unreadBytesPerAddress);
  limitTcp(app, trust, counts.tcpPerAddress);
  app.addHook('onRequest', paceReaders(context, backlogs));
  const sockets = attachSockets(app, context, backlogs);

  const stopUpkeep = startUpkeep(rooms, options.retentionMs);
  app.addHook('preClose', async () => {
    // Fastify ends the connections that are idle. One that is so later would be kept for 72 s.
    app.server.keepAliveTimeout = 1;
    stopUpkeep();
    await rooms.close();
    await sockets.close();
  });
  app.addHook('onClose', async () => {
    await bots.close();
    await cluster.close();
    await store.close();
  });

  try {
    await addRoutes(app, context, { hosted, folder, publicUrl });
  } catch (error) {
    // A game's routes may fail to load, and the database must not stay locked then.
    await app.close();
    throw error;
  }
  return app;
}

interface Site {
  hosted: HostedGame[];
  folder: string | null;
  publicUrl: string | null;
}

async function addRoutes(
  app: FastifyInstance,
  context: Context,
  { hosted, folder, publicUrl }: Site,
): Promise<void> {
  const onError = errorHandler(context.metrics);
  app.setErrorHandler(hostErrorHandler(onError));
  // Under a prefix, the page's not-found handler leaves the host free to set one in its place.
  await app.register(
    async (site) => {
      site.setErrorHandler(onError);
      await (folder ? ownPage(site, folder) : page(site));
    },
    { prefix: '/' },
  );
  await app.register(sdkModule);
  await app.register(async (api) => {
    api.setErrorHandler(onError);
    await setUpApi(api, context);
    await api.register(statusApi, { ...context, publicUrl });
    await api.register(roomsApi, context);
    for (const { routes } of hosted) if (routes) await api.register(routes);
  });
}
