import { PlainError } from '../app/failures.js';
import type { Log } from '../app/log.js';
import { noPeers } from '../rooms/peers.js';
import { isPostgres, readLocation } from '../store/location.js';
import { openDatabase } from '../store/open.js';
import { Store } from '../store/store.js';
import type { Cluster } from './cluster.js';

const alone: Cluster = { peers: noPeers, close: () => Promise.resolve() };

/** Opens the database and, given a Redis, joins the other servers that use that database. */
export async function openServices(
  location: string,
  redis: string | undefined,
  log: Log,
): Promise<{ store: Store; cluster: Cluster }> {
  if (redis && !isPostgres(readLocation(location))) {
    throw new PlainError(
      'Redis joins servers that share a PostgreSQL database: add --database postgres://…, or leave out --redis and REDIS_URL.',
    );
  }
  const database = await openDatabase(location, 'server');
  const store = new Store(database, log);
  if (!redis || !database.identity) return { store, cluster: alone };
  try {
    const { openRedis } = await import('./redis.js');
    return { store, cluster: await openRedis(redis, database.identity, log) };
  } catch (error) {
    await store.close();
    throw error;
  }
}
