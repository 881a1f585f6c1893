import { tellingTurn } from '../../shared/room/turn.js';
import { BotPool } from '../bots/pool.js';
import { openServices } from '../cluster/open.js';
import type { HostedGame } from '../games/built-in.js';
import { StorageAccounts } from '../limits/accounts.js';
import { compileTrust } from '../limits/address.js';
import { Backlogs } from '../limits/backlogs.js';
import { COUNTS, LIFTED_COUNTS } from '../limits/limits.js';
import { Throttle } from '../limits/throttle.js';
import { systemChance } from '../rooms/chance.js';
import { Matchmaker } from '../rooms/matchmaker.js';
import { Rooms } from '../rooms/rooms.js';
import type { Services } from '../rooms/services.js';
import { steady, type Time } from '../rooms/time.js';
import { startUpkeep } from '../rooms/upkeep.js';
import { GroupCommit } from '../store/group-commit.js';
import { DEFAULT_DATABASE } from '../store/open.js';
import { sitesParlour } from './access.js';
import type { Context } from './context.js';
import { Gate } from './gate.js';
import { checkHooks, Hooks } from './hooks.js';
import type { ServerOptions } from './options.js';
import { Origins } from './origins.js';
import type { Parlour } from './parlour.js';
import { showWithUsers } from './show.js';

/** All of Parlour that lies behind its sockets and routes. */
export interface Backend {
  context: Context;
  parlour: Parlour;
  /** The site's app is set up, so its `onFinished` can take what an earlier run still owes. */
  ready(): void;
  /** Takes no more work, and finishes what was begun. */
  stop(): Promise<void>;
  /** Lets go of the database, once no request is left. */
  close(): Promise<void>;
}

interface Parts extends Pick<Context, 'log' | 'metrics'> {
  hosted: HostedGame[];
  clock: Time;
}

export async function openBackend(options: ServerOptions, parts: Parts): Promise<Backend> {
  const { database = DEFAULT_DATABASE, rateLimit = true, publicUrl, onFinished } = options;
  const { hosted, clock, log, metrics } = parts;
  checkHooks(options);
  const trust = compileTrust(options.trustProxy ?? false);
  const ownOrigin = publicUrl && URL.canParse(publicUrl) ? [new URL(publicUrl).origin] : [];
  const origins = new Origins([
    ...(options.origins ?? []),
    ...(options.authenticate ? ownOrigin : []),
  ]);
  const { store, cluster } = await openServices(database, options.redis, log);

  const time = steady(clock, await store.latestTime().catch(() => 0), log);
  const counts = rateLimit ? COUNTS : LIFTED_COUNTS;
  const games = new Map(hosted.map(({ game, page }) => [game.id, page ? tellingTurn(game) : game]));
  const bots = new BotPool(
    new Map(hosted.flatMap(({ game, bot }) => (bot ? [[game.id, bot]] : []))),
    log,
  );
  const commits = new GroupCommit(store, time, (entries, ms) => metrics.committed(entries, ms));
  const report: Services['report'] = onFinished && ((room) => onFinished(showWithUsers(room)));
  const rooms = new Rooms({
    games,
    commits,
    peers: cluster.peers,
    limits: counts,
    accounts: rateLimit ? new StorageAccounts(time, cluster.debts) : undefined,
    store,
    bots,
    time,
    chance: systemChance,
    log,
    report,
  });
  const { reports } = rooms;
  metrics.gauge('parlour_rooms', 'Rooms in memory.', () => rooms.loaded.size);
  if (reports) {
    const help = 'Finished rooms for which onFinished has yet to resolve, on all servers.';
    metrics.gauge('parlour_results_owed', help, () => reports.owed);
  }

  const throttle = rateLimit ? new Throttle(time, cluster.countShared) : null;
  const hooks = new Hooks(options, { time, log });
  const core = { rooms, matchmaker: new Matchmaker(rooms), hooks, throttle };
  const stopUpkeep = startUpkeep(rooms, options.retentionMs);
  return {
    context: {
      gate: new Gate(core, origins, trust),
      healthy: () => commits.healthy(),
      backlogs: new Backlogs(counts.unreadBytesPerAddress),
      games,
      bots,
      time,
      log,
      metrics,
      trust,
      throttle,
      counts,
    },
    parlour: sitesParlour(rooms, metrics),
    ready: () => reports?.open(),
    async stop() {
      stopUpkeep();
      await rooms.close();
    },
    async close() {
      await bots.close();
      await cluster.close();
      await store.close();
    },
  };
}
