import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../client/sdk/index.js';
import { CARAVAN_FLAGS } from '../faults/caravan.js';
import { startCaravans } from '../faults/caravans.js';
import { inStore, startCrowd } from '../faults/crowd.js';
import { http, refusal, stockClient } from '../support/client.js';
import { noCluster, proxyTo, startApps, startServers, useCluster } from '../support/cluster.js';

const COIN = { type: 'collect', points: 1 };
const PATIENTLY = { timeout: 60_000 };

/** A player on the first server and a spectator on the second, who see each other. */
async function acrossServers([first, second]) {
  const [player, spectator] = [await stockClient(first.url), await stockClient(second.url)];
  const { id } = await player.create({ game: 'mario' });
  await player.sit(id);
  await spectator.watch(id);
  await expect.poll(() => spectator.presence?.online).toEqual([true]);
  return { id, player, spectator };
}

describe.skipIf(noCluster)('faults under load', { timeout: 240_000 }, () => {
  const newCluster = useCluster();

  async function underLoad(servers) {
    const crowd = await startCrowd((await proxyTo(...servers)).url, 6);
    await crowd.progress();
    return crowd;
  }

  test('killing the servers in turn, and then restarting them in turn, loses nothing', async () => {
    const cluster = await newCluster();
    const servers = await startServers(2, cluster, CARAVAN_FLAGS);
    const caravans = await startCaravans((await proxyTo(...servers)).url);
    const crowd = await underLoad(servers);
    for (const signal of ['SIGKILL', 'SIGTERM']) {
      for (const server of servers) {
        expect(await server.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
        await Promise.all([crowd.progress(), caravans.progress()]);
        await server.start();
      }
    }
    await Promise.all([crowd.finish(cluster.database), caravans.finish(cluster.database)]);
    expect(caravans.refusals.filter((code) => code !== 'UNAVAILABLE')).toEqual([]);
  });

  test('a paused server’s clients and timers move on, and it does no harm when it wakes', async () => {
    const cluster = await newCluster();
    const servers = await startServers(2, cluster);
    const { player, spectator } = await acrossServers(servers);
    const client = connect((await proxyTo(...servers)).url);
    onTestFinished(() => client.close());
    const mario = await client.join((await client.create({ game: 'mario' })).id, { as: 'player' });
    const crowd = await underLoad(servers);
    const orchard = await player.create({ game: 'orchard', options: { intervalMs: 50 } });
    const history = (id) => inStore(cluster.database, (store) => store.entries(id, 0, 100));

    servers[0].run.child.kill('SIGSTOP');
    expect(await mario.act(COIN)).toBe(2);
    await expect.poll(() => spectator.presence.online).toEqual([false]);
    await expect.poll(async () => (await history(orchard.id)).at(-1).status).toBe('finished');

    servers[0].run.child.kill('SIGCONT');
    await crowd.progress();
    await crowd.finish(cluster.database);
    expect(await history(mario.id)).toHaveLength(3);
    expect(await history(orchard.id)).toHaveLength(31);
  });

  const redisFaults = {
    'is killed': ({ redis }) => ({ begin: redis.stop, end: redis.start }),
    stalls: (_, wire) => ({ begin: wire.stall, end: wire.resume }),
  };
  test.for(Object.keys(redisFaults))('games go on while Redis %s, and recover', async (name) => {
    const cluster = await newCluster();
    const wire = await proxyTo(cluster.redis);
    const fault = redisFaults[name](cluster, wire);
    const apps = await startApps(2, { ...cluster, redis: wire }, { rateLimit: false });
    const [limited] = await startApps(1, { ...cluster, redis: wire });
    const { id, player, spectator } = await acrossServers(apps);
    const crowd = await underLoad(apps);

    await fault.begin();
    await player.act(id, COIN);
    await expect.poll(() => spectator.updates.at(-1)?.seq).toBe(2);
    expect(await http(`${limited.url}/api/rooms?live=true`)).toMatchObject({ status: 200 });
    expect(await http(`${limited.url}/health`)).toMatchObject({ status: 200 });
    await (await stockClient(limited.url)).watch(id);
    await crowd.progress();

    await fault.end();
    await expect.poll(() => player.presence).toMatchObject({ online: [true], spectators: 2 });
    // Only the room's channel can tell of this, so its subscription is back.
    player.socket.disconnect();
    await expect.poll(() => spectator.presence.online).toEqual([false]);
    await crowd.finish(cluster.database);
    expect(crowd.refusals).toEqual({});
  });

  test('two servers race for one room as Redis comes and goes, and a third misses nothing', async () => {
    const cluster = await newCluster();
    const [first, second, third] = await startApps(3, cluster, { rateLimit: false });
    const { id: roomId, player, spectator } = await acrossServers([first, third]);
    const tab = await stockClient(second.url, { token: player.token });
    await tab.sit(roomId);

    const answered = [];
    const race = async (id) => {
      const send = (client, id) => client.must('room:act', { roomId, id, action: COIN });
      const [own, other, shared, again] = await Promise.all([
        send(player, `own ${id}`),
        send(tab, `other ${id}`),
        send(player, id),
        send(tab, id),
      ]);
      expect(again).toEqual(shared);
      answered.push(own.seq, other.seq, shared.seq);
    };
    for (const [phase, fault] of [() => {}, cluster.redis.stop, cluster.redis.start].entries()) {
      await Promise.all([fault(), ...Array.from({ length: 20 }, (_, n) => race(`${phase} ${n}`))]);
    }

    const everySeq = Array.from({ length: 180 }, (_, n) => n + 2);
    expect(answered.sort((a, b) => a - b)).toEqual(everySeq);
    for (const { updates } of [player, tab, spectator]) {
      await expect.poll(() => updates.map(({ seq }) => seq)).toEqual(everySeq);
    }
  });

  test('a server that Redis no longer hears recovers, although news still reaches it', async () => {
    const cluster = await newCluster();
    const wire = await proxyTo(cluster.redis);
    const [direct] = await startApps(1, cluster);
    const [unheard] = await startApps(1, { ...cluster, redis: wire });
    const { player, spectator } = await acrossServers([direct, unheard]);
    const options = { intervalMs: 250, growths: 500 };
    const orchard = await player.create({ game: 'orchard', options });
    await (await stockClient(unheard.url)).watch(orchard.id);
    await expect.poll(() => player.presence?.spectators).toBe(1);

    wire.stall(['requests']);
    await expect.poll(() => player.presence.spectators).toBe(0);
    wire.resume();
    await expect.poll(() => player.presence.spectators).toBe(1);
    player.socket.disconnect();
    await expect.poll(() => spectator.presence.online).toEqual([false]);
  });

  test('servers start without Redis, match people meanwhile, and find each other later', async () => {
    const cluster = await newCluster();
    await cluster.redis.stop();
    const apps = await startApps(2, cluster);
    const [ann, bo] = await Promise.all(apps.map(({ url }) => stockClient(url)));
    const { room } = await ann.must('room:match', { game: 'kalah' });
    expect(await bo.must('room:match', { game: 'kalah' })).toMatchObject({
      seat: 1,
      room: { id: room.id },
    });
    await expect.poll(() => ann.updates.at(-1)?.status).toBe('playing');
    await cluster.redis.start();
    await expect.poll(() => ann.presence?.online).toEqual([true, true]);
  });

  const postgresFaults = {
    crashes: ({ postgres }) => ({ begin: postgres.crash, end: postgres.restart }),
    stalls: (_, wire) => ({ begin: wire.stall, end: wire.resume }),
    'commits unheard': (_, wire) => ({ begin: () => wire.stall(['answers']), end: wire.resume }),
  };
  test.for(Object.keys(postgresFaults))(
    'while PostgreSQL %s actions are UNAVAILABLE, and then go through once',
    async (name) => {
      const cluster = await newCluster();
      const wire = await proxyTo({ url: cluster.database });
      const fault = postgresFaults[name](cluster, wire);
      const apps = await startApps(2, { ...cluster, database: wire.url }, { rateLimit: false });
      const { id: roomId, player, spectator } = await acrossServers(apps);
      const crowd = await underLoad(apps);
      const send = () => player.ask('room:act', { roomId, id: 'coin', action: COIN });
      const health = async () => (await http(`${apps[1].url}/health`)).status;

      await fault.begin();
      expect(await Promise.all([send(), health()])).toMatchObject([refusal('UNAVAILABLE'), 503]);
      await fault.end();
      await expect.poll(send, PATIENTLY).toEqual({ ok: true, seq: 2 });
      await expect.poll(() => spectator.updates, PATIENTLY).toMatchObject([{ seq: 2 }]);
      await expect.poll(health, PATIENTLY).toBe(200);
      await crowd.progress();
      await crowd.finish(cluster.database);
      expect(Object.keys(crowd.refusals)).toEqual(['UNAVAILABLE']);
    },
  );
});
