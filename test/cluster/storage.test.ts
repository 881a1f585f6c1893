import { Redis } from 'ioredis';
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { RATES, STORAGE } from '../../server/limits/limits.js';
import { stockClient } from '../support/client.js';
import { HOUR_MS, MINUTE_MS } from '../support/clock.js';
import { noCluster, startApps, useCluster } from '../support/cluster.js';
import { hoard, overdrawn, SMALL_STORAGE } from '../support/hoard.js';

const original = structuredClone({ STORAGE, newRooms: RATES.newRooms });
beforeEach(() => void Object.assign(STORAGE, SMALL_STORAGE));
afterEach(() => {
  Object.assign(STORAGE, original.STORAGE);
  Object.assign(RATES.newRooms, original.newRooms);
});

const tryRoom = (client) => client.ask('room:create', { game: 'hoard' });
const minutesToWait = async (client) =>
  Math.round((await tryRoom(client)).error?.retryAfterMs / MINUTE_MS);

describe.skipIf(noCluster)('what an address stores on several servers', () => {
  const newCluster = useCluster();

  /** One player with a seat in one room, on each of two servers. */
  async function start() {
    const cluster = await newCluster();
    const apps = await startApps(2, cluster, { games: [hoard] });
    const here = await stockClient(apps[0].url);
    const there = await stockClient(apps[1].url, { token: here.token });
    const { id } = await here.create({ game: 'hoard' });
    for (const tab of [here, there]) await tab.sit(id);
    return { redis: cluster.redis, apps, here, there, id };
  }

  function connectTo({ url }) {
    const redis = new Redis(url);
    onTestFinished(() => redis.disconnect());
    const debts = async () =>
      Promise.all((await redis.keys('*:stored:*')).map((key) => redis.pttl(key)));
    const owes = (minutes) =>
      expect.poll(async () => Math.round((await debts())[0] / MINUTE_MS)).toBe(minutes);
    return { redis, owes };
  }

  test('is added up, and each entry counts once', async () => {
    const { redis, here, there, id } = await start();
    await here.act(id, { bytes: 100_000 });
    await there.act(id, { bytes: 200_000 });
    await connectTo(redis).owes(30);
    expect([await minutesToWait(here), await minutesToWait(there)]).toEqual([29, 29]);
  });

  test('is handed over by a server that stops', async () => {
    const { apps, here, there, id } = await start();
    await there.act(id, { bytes: 100_000 });
    await apps[1].app.close();
    expect(await tryRoom(here)).toEqual(overdrawn);
  });

  test('is paid off by the clock of Redis, and does not grow when that is set back', async () => {
    const { here, there, id, ...cluster } = await start();
    const { redis, owes } = connectTo(cluster.redis);
    await there.act(id, { bytes: 100_000 });
    await owes(10);
    const [key] = await redis.keys('*:stored:*');
    await redis.hincrby(key, 'at', HOUR_MS);
    expect(await minutesToWait(here)).toBe(9);
    await redis.hincrby(key, 'at', -5 * MINUTE_MS);
    expect(await minutesToWait(here)).toBe(4);
    await redis.hincrby(key, 'at', -5 * MINUTE_MS);
    expect(await tryRoom(here)).toMatchObject({ ok: true });
  });

  test('is counted by each alone while Redis is away, as the rates are', async () => {
    Object.assign(RATES.newRooms, { count: 2, seconds: 600 });
    const { redis, here, there, id } = await start();
    await redis.stop();
    await there.act(id, { bytes: 100_000 });
    expect(await tryRoom(there)).toEqual(overdrawn);
    expect(await tryRoom(here)).toMatchObject({ ok: true });
    await tryRoom(here);
    expect((await tryRoom(here)).error.message).toContain('new rooms from one address');
  });
});
