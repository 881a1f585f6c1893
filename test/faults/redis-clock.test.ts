import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { RATES } from '../../server/limits/limits.js';
import { http } from '../support/client.js';
import { HOUR_MS } from '../support/clock.js';
import { noCluster, startApps, useCluster } from '../support/cluster.js';

describe.skipIf(noCluster)('when the clock of Redis is set back an hour', () => {
  const newCluster = useCluster();

  test('an address that has used up a rate is not refused for that hour', async () => {
    const cluster = await newCluster();
    const [{ url }] = await startApps(1, cluster);
    const redis = new Redis(cluster.redis.url);
    onTestFinished(() => redis.disconnect());
    const create = async () => (await http(`${url}/api/boards`, 'POST')).status;
    await create();
    const [window] = await redis.keys('*:newRooms:*');
    await redis.set(window, RATES.newRooms.count, 'EX', RATES.newRooms.seconds);
    expect(await create()).toBe(429);

    // Redis keeps the time at which a key expires, so this is all that its clock would change.
    await redis.pexpire(window, HOUR_MS);
    expect([await create(), await create()]).toEqual([200, 200]);
    expect(await redis.get(window)).toBe('1');
  });
});
