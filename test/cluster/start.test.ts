import { describe, expect, test } from 'vitest';
import { createServer } from '../../server/index.js';
import { http } from '../support/client.js';
import { noCluster, proxyTo, startServers, useCluster } from '../support/cluster.js';
import { freePort, runCli, temporaryDatabase } from '../support/server.js';

const wrongPassword = (url) => url.replace('s3cret', 's3cret-but-wrong');

describe.skipIf(noCluster)('starting', () => {
  const newCluster = useCluster();

  test('each mistake is told in one sentence, with no password', async () => {
    const noChannels = '--user deaf on >redis-s3cret ~* resetchannels +@all'.split(' ');
    const { database, redis } = await newCluster(noChannels);
    const closed = `127.0.0.1:${await freePort()}`;
    const silent = await proxyTo({ url: database });
    silent.stall();
    const mistakes = [
      [{ database: wrongPassword(database) }, 'password authentication failed'],
      [{ database: `${database}_missing` }, 'does not exist'],
      [
        { database: `postgres://u:s3cret@${closed}/db` },
        `${closed} cannot be used: connection refused`,
      ],
      [{ database: `postgres://${closed}/s3cret@db/db` }, 'PostgreSQL cannot be used'],
      [{ database: `postgres://u:s3cret/more@${closed}/db` }, 'Invalid URL'],
      [{ database: silent.url }, 'timeout'],
      [{ database: `mysql://u:s3cret@${closed}/db` }, 'a SQLite file, or a postgres:// URL'],
      [{ database: temporaryDatabase(), redis: redis.url }, 'share a PostgreSQL database'],
      [{ database, redis: wrongPassword(redis.url) }, 'WRONGPASS'],
      [{ database, redis: redis.url.replace(/:[^:]*@/, '') }, 'NOAUTH'],
      [{ database, redis: redis.url.replace('//', '//deaf') }, 'NOPERM'],
      [{ database, redis: `redis://:s3cret/more@${closed}` }, 'percent-encoded'],
      [{ database, redis: closed }, 'redis://'],
    ];
    for (const [options, cause] of mistakes) {
      const error = await createServer({ ...options, logLevel: 'silent' }).catch((error) => error);
      expect(error.constructor.name).toBe('PlainError');
      expect(error.message).toContain(cause);
      expect(error.message).not.toMatch(/s3cret|\n/);
    }
  });

  test('the command reads the environment, and ends on a mistake', async () => {
    const { database, redis } = await newCluster();
    const env = { ...process.env, DATABASE_URL: database, REDIS_URL: wrongPassword(redis.url) };
    const run = runCli(['--port=0'], { env });
    expect(await run.exited).toBe(1);
    expect(run.output).toMatch(/^Redis at 127\.0\.0\.1:\d+ cannot be used: WRONGPASS.*\n$/);
  });

  test('a Redis that quotes the password back does not get it into the log', async () => {
    const cluster = await newCluster(['--rename-command', 'AUTH', 'LOGIN']);
    const [{ run }] = await startServers(1, cluster);
    expect(run.output).toContain('unknown command');
    expect(run.output).not.toContain('s3cret');
  });

  test('a mistyped flag is quoted without its password', async () => {
    const run = runCli(['--databse=postgres://u:s3cret@127.0.0.1/db']);
    expect(await run.exited).toBe(1);
    expect(run.output).toContain("'--databse=postgres://***@127.0.0.1/db'");
  });

  test('the log tells of each outage, with no password', async () => {
    const cluster = await newCluster();
    const [{ url, run, stop }] = await startServers(1, cluster);
    await cluster.redis.stop();
    await expect.poll(() => run.output).toContain('is away, so games go on more slowly');
    await cluster.redis.start();
    await expect.poll(() => run.output).toContain('is back');
    await cluster.postgres.crash();
    expect(await http(`${url}/health`)).toMatchObject({ status: 503 });
    await cluster.postgres.restart();
    expect(await stop('SIGTERM')).toBe(0);
    expect(run.output).toContain('The database failed');
    expect(run.output).not.toContain('s3cret');
  });
});
