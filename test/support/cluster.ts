import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { startApp } from './app.js';
import { noPostgres, startPostgres } from './postgres.js';
import { startProxy } from './proxy.js';
import { noRedis, startRedis } from './redis.js';
import { startServer } from './server.js';

export const noCluster = noPostgres || noRedis;

/** Gives a suite one PostgreSQL, and each of its tests an empty database and Redis. */
export function useCluster() {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres?.close());
  return async (redisSettings) => {
    const redis = await startRedis(redisSettings);
    onTestFinished(() => redis.stop());
    return { postgres, redis, database: await postgres.createDatabase() };
  };
}

const together = (count, start) => Promise.all(Array.from({ length: count }, start));

/** Servers in the test's own process. */
export const startApps = (count, { database, redis }, options) =>
  together(count, () => startApp({ database, redis: redis?.url, ...options }));

/** Servers in processes of their own, to be killed and paused. */
export const startServers = (count, { database, redis }, flags = []) =>
  together(count, () =>
    startServer({ database, args: [`--redis=${redis.url}`, '--no-rate-limit', ...flags] }),
  );

export async function proxyTo(...targets) {
  const proxy = await startProxy(targets.map(({ url }) => url));
  onTestFinished(proxy.close);
  return proxy;
}
