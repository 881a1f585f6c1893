import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { makeCertificate, noOpenssl } from '../support/certificate.js';
import { http } from '../support/client.js';
import { noCluster, useCluster } from '../support/cluster.js';
import { freePort, startServer, temporaryFolder } from '../support/server.js';

/** TLS in front of a Redis, as its hosts have it. It keeps the names that clients asked for. */
async function tlsFront(redis, { key, cert }) {
  const names = new Set();
  const front = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (client) => {
    names.add(client.servername);
    pipeline(client, connect(new URL(redis.url).port, '127.0.0.1'), client, () => {});
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void front.close());
  return { names, urlOn: (host) => `rediss://:redis-s3cret@${host}:${front.address().port}` };
}

async function ask(redis, ...command) {
  const client = new Redis(redis.url);
  return client.call(...command).finally(() => client.disconnect());
}

async function serve(database, redisUrl, trusted) {
  const env = { ...process.env, REDIS_URL: redisUrl, NODE_EXTRA_CA_CERTS: trusted?.cert };
  const { url, run } = await startServer({ database, env });
  return { url, complaints: () => run.output.match(/Redis at .*/g) ?? [] };
}

describe.skipIf(noCluster || noOpenssl)('Redis', () => {
  const newCluster = useCluster();

  test.for([
    ['localhost', 'DNS:localhost', 'localhost'],
    ['127.0.0.1', 'IP:127.0.0.1', false],
  ])('over TLS at %s is sent a name, and never an address', async ([host, subject, name]) => {
    const [{ database, redis }, certificate] = [await newCluster(), makeCertificate(subject)];
    const front = await tlsFront(redis, certificate);
    await serve(database, front.urlOn(host), certificate);
    await expect.poll(() => ask(redis, 'KEYS', 'parlour:*:servers')).toHaveLength(1);
    expect([...front.names]).toEqual([name]);
  });

  test.for([
    ['nobody trusts', false, 'self-signed certificate'],
    ['is for another name', true, 'does not match'],
  ])('with a certificate that %s is logged as that', async ([, trusted, words]) => {
    const [{ database, redis }, certificate] = [await newCluster(), makeCertificate('DNS:other')];
    const url = (await tlsFront(redis, certificate)).urlOn('localhost');
    const { complaints } = await serve(database, url, trusted ? certificate : undefined);
    await expect.poll(() => complaints().at(-1)).toMatch(`cannot be used, so games`);
    expect(complaints().at(-1)).toMatch(new RegExp(`TLS failed: .*${words}`));
    expect(complaints().join()).not.toContain('s3cret');
  });

  test('and PostgreSQL are found by URLs with white space around them', async () => {
    const { database, redis } = await newCluster();
    await serve(` ${database}\r`, ` ${redis.url}\r`);
    await expect.poll(() => ask(redis, 'KEYS', 'parlour:*:servers')).toHaveLength(1);
  });

  test('Cluster is logged as that, and games go on', async () => {
    const nodes = join(temporaryFolder(), 'nodes.conf');
    const settings = `--cluster-enabled yes --cluster-port ${await freePort()} --cluster-config-file`;
    const { database, redis } = await newCluster([...settings.split(' '), nodes]);
    await ask(redis, 'CLUSTER', 'ADDSLOTSRANGE', 0, 16_383);
    await expect.poll(() => ask(redis, 'CLUSTER', 'INFO')).toContain('cluster_state:ok');
    const { url, complaints } = await serve(database, redis.url);
    await expect
      .poll(() => complaints().at(-1))
      .toMatch(/cannot be used.*Redis Cluster.*CROSSSLOT/);
    expect((await http(`${url}/api/rooms`, 'POST', { game: 'kalah' })).body.room).toBeDefined();
  });

  test('that comes back from an outage and refuses writes has that logged too', async () => {
    const { database, redis } = await newCluster(['--maxmemory', '1']);
    await redis.stop();
    const { complaints } = await serve(database, redis.url);
    await redis.start();
    await expect.poll(() => complaints().at(-1)).toContain('OOM');
    await ask(redis, 'CONFIG', 'SET', 'maxmemory', 0);
    await expect
      .poll(() => complaints().slice(0, 3))
      .toEqual(
        ['is away', 'more slowly: OOM', 'is back'].map((words) => expect.stringContaining(words)),
      );
  });
});
