import { describe, expect, onTestFinished, test } from 'vitest';
import { buildServer } from '../../server/app/create-server.js';
import { systemTime } from '../../server/rooms/time.js';
import { inStore } from '../faults/crowd.js';
import { startApp } from '../support/app.js';
import { http, refusal, stockClient } from '../support/client.js';
import { noCluster, proxyTo } from '../support/cluster.js';
import { startPostgres } from '../support/postgres.js';
import { startRedis } from '../support/redis.js';
import { notebook, sdk, sitIn } from '../support/sdk.js';

const OPTIONS = { games: [notebook], rateLimit: false, logLevel: 'silent' };

async function replicatedDatabase() {
  const postgres = await startPostgres();
  onTestFinished(postgres.close);
  const primary = await postgres.createDatabase();
  const standby = await postgres.startStandby();
  const promoted = standby.urlOf(primary);
  return {
    standby,
    /** An address that moves to the standby once the primary is gone. */
    async address() {
      const proxy = await proxyTo({ url: primary }, { url: promoted });
      proxy.preferFirst();
      return proxy;
    },
    /** Expects a log with no gap, in which each entry adds one of these notes to the one before. */
    async expectLog(id, notes) {
      const log = await inStore(promoted, (store) => store.entries(id, 0, 100));
      const steps = [[], [], ...notes.map((_, n) => notes.slice(0, n + 1))];
      expect(log.map(({ seq, state }) => [seq, JSON.parse(state).notes])).toEqual([
        ...steps.entries(),
      ]);
    },
  };
}

async function write(room, ...notes) {
  for (const note of notes) await room.act({ note });
}

async function expectShown(rooms, notes) {
  const shown = () => rooms.map(({ connected, seq, state }) => [connected, seq, state.notes]);
  await expect.poll(shown).toEqual(rooms.map(() => [true, notes.length + 1, notes]));
}

const untilHealthy = (url) =>
  expect.poll(() => http(`${url}/health`)).toMatchObject({ status: 200 });

describe.skipIf(noCluster)('after a failover to a standby that lags', { timeout: 120_000 }, () => {
  test('a server that has not noticed builds nothing on what was lost', async () => {
    const { standby, address, expectLog } = await replicatedDatabase();
    // Its slow chores never run, so it neither polls the log nor lets go of a room.
    const after = (ms, task) => (ms < 1000 ? systemTime.after(ms, task) : () => undefined);
    const database = (await address()).url;
    const app = await buildServer({ ...OPTIONS, database }, { ...systemTime, after });
    onTestFinished(() => app.close());
    const url = await app.listen({ host: '127.0.0.1', port: 0 });
    const ann = await stockClient(url);
    const send = (id, note) => ann.act(id, { note }, { id: `note ${note}` });
    async function begin() {
      const { id } = await ann.create({ game: 'notebook' });
      await ann.sit(id);
      await ann.must('room:leave', { roomId: id });
      await send(id, 1);
      return id;
    }
    const kept = await begin();
    await standby.fallBehind();
    for (const note of [2, 3, 4]) await send(kept, note);
    const lost = await begin();
    await standby.takeOver();
    await untilHealthy(url);
    await expect.poll(() => http(`${url}/api/rooms`)).toMatchObject({ status: 200 });

    expect(await send(kept, 5)).toEqual({ ok: true, seq: 3 });
    expect(await send(kept, 1)).toEqual({ ok: true, seq: 2 });
    expect(await send(kept, 4)).toEqual({ ok: true, seq: 4 });
    await expectLog(kept, [1, 5, 4]);
    expect(await send(lost, 2)).toMatchObject(refusal('NOT_FOUND'));
  });

  test('viewers go back to what the log has, and learn of a room that was lost', async () => {
    const { standby, address, expectLog } = await replicatedDatabase();
    const { url } = await startApp({ ...OPTIONS, database: (await address()).url });
    const idle = await sitIn(sdk(url), 'notebook');
    const watching = await sdk(url).join(idle.id, { as: 'spectator' });
    const stock = await stockClient(url);
    await stock.watch(idle.id);
    const busy = await sitIn(sdk(url), 'notebook');
    for (const room of [idle, busy]) await write(room, 1);
    await standby.fallBehind();
    for (const room of [idle, busy]) await write(room, 2, 3, 4);
    const lost = await sitIn(sdk(url), 'notebook');
    await expectShown([idle, watching], [1, 2, 3, 4]);
    await standby.takeOver();

    await Promise.all([5, 6].map((note) => busy.act({ note })));
    await expectShown([busy], [1, 5, 6]);
    await expectLog(busy.id, [1, 5, 6]);
    await expectShown([idle, watching], [1]);
    await expect.poll(() => stock.socket.connected).toBe(false);
    await expect.poll(() => lost.ended).toMatchObject({ code: 'NOT_FOUND' });
    await write(idle, 7);
    await expectShown([idle, watching], [1, 7]);
  });

  test('a server follows a log that another has since written differently', async () => {
    const { standby, address, expectLog } = await replicatedDatabase();
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const addresses = [await address(), await address()];
    const [early, late] = await Promise.all(
      addresses.map(({ url }) => startApp({ ...OPTIONS, database: url, redis: redis.url })),
    );
    const games = [];
    for (const since of [[7], [7, 8], [7, 8, 9]]) {
      const client = sdk(early.url);
      const here = await sitIn(client, 'notebook');
      const there = await sdk(late.url, { token: client.token }).join(here.id, { as: 'player' });
      await write(here, 1);
      games.push({ here, there, since });
    }
    await standby.fallBehind();
    for (const { here, there } of games) {
      await write(here, 2, 3);
      await expectShown([here, there], [1, 2, 3]);
    }
    addresses[1].stall();
    await standby.takeOver();
    for (const { here, since } of games) await write(here, ...since);
    for (const { there } of games) expect(there.state.notes).toEqual([1, 2, 3]);
    addresses[1].resume();

    for (const { here, there, since } of games) {
      await expectShown([here, there], [1, ...since]);
      await write(there, 10);
      await expectShown([here, there], [1, ...since, 10]);
      await expectLog(here.id, [1, ...since, 10]);
    }
  });
});
