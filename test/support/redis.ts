import { daemon } from './daemon.js';
import { findProgram, lacks } from './programs.js';
import { freePort } from './server.js';

export const redisServer = findProgram(['redis-server', 'valkey-server']);

export const noRedis = lacks(redisServer, 'install Redis (apt-get install redis-server)');
export const REDIS_PASSWORD = 'redis-s3cret';

/** A Redis of its own on a free loopback port, which keeps nothing. Call `stop` at the end. */
export async function startRedis(settings = []) {
  const port = String(await freePort());
  const server = daemon(
    redisServer,
    ['--bind', '127.0.0.1', '--port', port, '--requirepass', REDIS_PASSWORD, '--save', ''].concat(
      settings,
    ),
    'Ready to accept connections',
  );
  await server.start();
  return Object.assign(server, { url: `redis://:${REDIS_PASSWORD}@127.0.0.1:${port}` });
}
