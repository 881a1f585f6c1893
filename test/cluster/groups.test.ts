import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { RATES } from '../../server/limits/limits.js';
import { inStore } from '../faults/crowd.js';
import { patient, TROUPES } from '../faults/troupe.js';
import { http, refusal, stockClient } from '../support/client.js';
import { MINUTE_MS, testClock } from '../support/clock.js';
import { noCluster, proxyTo, startApps, startServers, useCluster } from '../support/cluster.js';

const games = [...TROUPES.values()];
const TROUPE_FLAGS = ['troupe', 'troupe-patient'].map(
  (id) => `--game=${fileURLToPath(new URL(`../faults/${id}.js`, import.meta.url))}`,
);
const CHEER = { type: 'cheer', tag: 'hooray' };
/** A race is run in this many rooms. */
const ROUNDS = 12;

const clientsOf = (servers) => Promise.all(servers.map(({ url }) => stockClient(url)));
const codeOf = (answer) => answer.error?.code;

/** A room whose game outlasts the test. Its host watches, and the guests sit down in order. */
async function gather(host, guests, game = 'troupe-patient', options = {}) {
  const request = { game, code: true, options: { min: 1, actMs: 3_600_000, ...options } };
  const { id: roomId, code } = await host.create(request);
  await host.watch(roomId);
  for (const guest of guests)
    await guest.must('room:join', { roomId, as: 'player', patches: true });
  return { roomId, code };
}

/** Sends both at once, each first in turn. */
async function race(round, one, other) {
  if (round % 2 === 0) return Promise.all([one(), other()]);
  return (await Promise.all([other(), one()])).reverse();
}

describe.skipIf(noCluster)('a group across servers', () => {
  const newCluster = useCluster();

  async function startTogether(count, cluster) {
    cluster ??= await newCluster();
    const clock = testClock();
    const apps = await startApps(count, cluster, { games, clock });
    return { apps, clock, read: (roomId) => apps[0].app.parlour.read(roomId) };
  }

  const kindsIn = async ({ database }, roomId) =>
    (await inStore(database, (store) => store.entries(roomId, 0, 100))).map(({ kind }) => kind);

  test('a join that races the start is in the game, or is refused', async () => {
    const { apps, read } = await startTogether(2);
    const [host, late, ann] = await clientsOf([...apps, apps[1]]);
    for (let round = 0; round < ROUNDS; round++) {
      const { roomId } = await gather(host, [ann], 'troupe-closed');
      const [, join] = await race(
        round,
        () => host.must('room:start', { roomId }),
        () => late.ask('room:join', { roomId, as: 'player' }),
      );
      const { seats, state } = await read(roomId);
      const players = ['Player 1', 'Player 2'].slice(0, join.ok ? 2 : 1);
      expect([seats.map(({ name }) => name), state.cast]).toEqual([players, players]);
      expect(join).toMatchObject(join.ok ? { seat: 1 } : refusal('ROOM_FULL'));
    }
  });

  test('an action that races its player’s removal is stored before it, or never', async () => {
    const { apps, read } = await startTogether(2);
    for (let round = 0; round < ROUNDS; round++) {
      const [host, ann] = await clientsOf(apps);
      const { roomId } = await gather(host, [ann]);
      await host.must('room:start', { roomId });
      const [, action] = await race(
        round,
        () => host.must('room:remove', { roomId, seat: 0 }),
        () => ann.act(roomId, CHEER),
      );
      expect(action).toMatchObject(action.ok ? { seq: 3 } : refusal('NOT_SEATED'));
      expect(await read(roomId)).toMatchObject({
        seq: action.ok ? 4 : 3,
        state: { calls: ['leave 0'], cheered: action.ok ? [0] : [] },
      });
      const again = await stockClient(apps[1].url, { token: ann.token });
      expect(codeOf(await again.ask('room:join', { roomId, as: 'player' }))).toBe('FORBIDDEN');
    }
  });

  test('of two people on two servers, one gets the last seat, also in mid-game', async () => {
    const { apps, read } = await startTogether(2);
    const [[host, ann], rivals] = [await clientsOf(apps), await clientsOf(apps)];
    for (let round = 0; round < ROUNDS; round++) {
      const { roomId } = await gather(host, [ann], 'troupe-patient', { max: 2 });
      const running = round >= ROUNDS / 2;
      if (running) await host.must('room:start', { roomId });
      const sit = (n) => () => rivals[n].ask('room:join', { roomId, as: 'player', name: `R${n}` });
      const answers = await race(round, sit(0), sit(1));
      expect(answers.map((answer) => answer.seat ?? codeOf(answer)).sort()).toEqual([
        1,
        'ROOM_FULL',
      ]);
      expect(await read(roomId)).toMatchObject({
        seats: [{}, { name: `R${answers.findIndex(({ ok }) => ok)}` }],
        state: { calls: running ? ['join 1'] : [] },
      });
    }
  });

  test('a server that has not heard of someone’s leaving still gives them their seat back', async () => {
    const { database } = await newCluster();
    const apps = await startApps(
      2,
      { database },
      { games: [{ ...patient, pauseWhenEmpty: false }] },
    );
    const [host, ann] = await clientsOf(apps);
    const { roomId } = await gather(host, []);
    const tab = await stockClient(apps[0].url, { token: ann.token });
    await ann.sit(roomId);
    await host.must('room:start', { roomId });
    await ann.sit(roomId);
    await ann.must('room:leave', { roomId });
    await tab.must('room:remove', { roomId, seat: 0 });
    const { seat, room } = await ann.sit(roomId);
    expect([seat, room.state.calls]).toEqual([0, ['leave 0', 'join 0']]);
  });

  test('a signal reaches everyone else once, on every server', async () => {
    const { apps } = await startTogether(3);
    const [ann, host, ...viewers] = await clientsOf([apps[0], apps[1], apps[0], apps[2]]);
    const { roomId } = await gather(host, [ann]);
    for (const viewer of viewers) await viewer.watch(roomId);
    const heard = [ann, host, ...viewers].map(({ socket }) => {
      const signals = [];
      socket.on('room:signal', (signal) => signals.push(signal));
      return signals;
    });
    // A server reads who is elsewhere once it is on the room's channel.
    for (const client of [ann, host, ...viewers]) {
      await expect.poll(() => client.presence?.spectators).toBe(3);
    }

    const anns = [1, 2].map((data) => ({ roomId, seat: 0, host: false, data }));
    for (const { data } of anns) await ann.must('room:signal', { roomId, data });
    await expect.poll(() => heard).toEqual([[], anns, anns, anns]);
    const hosts = { roomId, seat: null, host: true, data: 3 };
    await host.must('room:signal', { roomId, data: 3 });
    await expect.poll(() => heard).toEqual([[hosts], anns, [...anns, hosts], [...anns, hosts]]);
  });

  test('a code works on every server, follows the rematch, and counts wrong guesses over all', async () => {
    const { apps, read } = await startTogether(3);
    const [host, ann] = await clientsOf(apps.slice(0, 2));
    const { roomId, code } = await gather(host, [ann], 'troupe-patient', { acts: 0 });
    const guess = (typed, n) => http(`${apps[n % 3].url}/api/codes/${typed}`);
    const found = () => Promise.all(apps.map(async (_, n) => (await guess(code, n)).body.roomId));
    expect(await found()).toEqual([roomId, roomId, roomId]);

    await host.must('room:start', { roomId });
    const tab = await stockClient(apps[2].url, { token: host.token });
    await Promise.all([host, tab].map((client) => client.must('room:rematch', { roomId })));
    const { next } = await read(roomId);
    expect(await found()).toEqual([next, next, next]);

    const { count } = RATES.wrongCodes;
    for (let n = 0; n < count; n++) expect((await guess('BBBBBA', n)).status).toBe(404);
    expect((await guess(code, count)).status).toBe(429);
  });

  test('the first player who is online may start only while the host is on no server', async () => {
    const { apps } = await startTogether(3);
    const [host, ann, bo, cy] = await clientsOf([...apps, apps[1]]);
    const { roomId } = await gather(host, [ann, bo, cy]);
    const start = async (client) => codeOf(await client.ask('room:start', { roomId }));
    const allOnline = { roomId, online: [true, true, true, false], spectators: 1 };
    for (const client of [ann, bo]) await expect.poll(() => client.presence).toEqual(allOnline);
    expect(await start(ann)).toBe('FORBIDDEN');

    host.socket.disconnect();
    await expect.poll(() => bo.presence.hostAway).toBe(true);
    expect(await start(bo)).toBe('FORBIDDEN');
    ann.socket.disconnect();
    await expect.poll(() => bo.presence.online[0]).toBe(false);
    expect(await start(cy)).toBe('FORBIDDEN');
    expect(await bo.ask('room:remove', { roomId, seat: 0 })).toMatchObject(refusal('FORBIDDEN'));
    expect(await start(bo)).toBeUndefined();

    await (await stockClient(apps[1].url, { token: host.token })).watch(roomId);
    await expect.poll(() => bo.presence.hostAway).toBeUndefined();
  });

  test('while Redis is away, and as it comes back empty, nobody is taken for gone', async () => {
    const cluster = await newCluster();
    const { apps, clock } = await startTogether(2, cluster);
    const [host, ann] = await clientsOf(apps);
    const presences = [];
    ann.socket.on('room:presence', (presence) => presences.push(presence));
    const before = await gather(host, [ann], 'troupe');
    await expect.poll(() => host.presence?.online[0]).toBe(true);
    await cluster.redis.stop();
    // Of this one, neither server has ever heard who is on the other.
    const during = await gather(host, [ann], 'troupe');
    const ids = [before.roomId, during.roomId];
    for (const roomId of ids) await host.must('room:start', { roomId });

    async function checkAMinuteLater() {
      clock.skip(MINUTE_MS);
      for (const roomId of ids) {
        // These wait behind whatever the skip has set off in the room.
        expect(await ann.ask('room:start', { roomId })).toMatchObject(refusal('FORBIDDEN'));
        await host.must('room:start', { roomId });
        expect(await kindsIn(cluster, roomId)).toEqual(['create', 'sit', 'start']);
      }
    }
    await checkAMinuteLater();
    await cluster.redis.start();
    await expect
      .poll(() => presences.findLast(({ roomId }) => roomId === during.roomId)?.spectators)
      .toBe(1);
    await checkAMinuteLater();
    expect(presences.filter(({ hostAway }) => hostAway)).toEqual([]);
  });

  test('a player keeps the seat although their server alone has lost Redis', async () => {
    const cluster = await newCluster();
    const wire = await proxyTo(cluster.redis);
    const [direct] = await startApps(1, cluster, { games });
    const [unheard] = await startApps(1, { ...cluster, redis: wire }, { games });
    const [host, ann] = await clientsOf([direct, unheard]);
    const { roomId } = await gather(host, [ann], 'troupe');
    await host.must('room:start', { roomId });
    await expect.poll(() => host.presence?.online).toEqual([true]);

    wire.stall();
    await expect.poll(() => host.updates.length).toBeGreaterThanOrEqual(4);
    expect((await kindsIn(cluster, roomId)).slice(3, 5)).toEqual(['away', 'return']);
    expect(await ann.act(roomId, CHEER)).toMatchObject({ ok: true });
  });

  test('a killed server’s player lapses and its room pauses, until they come back elsewhere', async () => {
    const [killed, other] = await startServers(2, await newCluster(), TROUPE_FLAGS);
    const [ann, host] = await clientsOf([killed, other]);
    const { roomId: lapsing } = await gather(host, [ann], 'troupe');
    const { roomId: pausing } = await gather(host, [ann]);
    for (const roomId of [lapsing, pausing]) await host.must('room:start', { roomId });
    const latest = (id) => host.updates.findLast(({ roomId }) => roomId === id);

    await killed.stop();
    await expect.poll(() => latest(lapsing).state.calls).toEqual(['leave 0']);
    await expect.poll(() => latest(pausing).clock?.stoppedAt).toBeDefined();
    const { stoppedAt } = latest(pausing).clock;
    const again = await stockClient(other.url, { token: ann.token });
    expect((await again.sit(lapsing)).room.state.calls).toEqual(['leave 0', 'join 0']);
    const { room } = await again.sit(pausing);
    expect(room.clock).toEqual({ offsetMs: room.at - stoppedAt });
  });
});
