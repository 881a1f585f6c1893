import { describe, expect, test } from 'vitest';
import { RATES } from '../../server/limits/limits.js';
import { relay } from '../faults/relay.js';
import { http, refusal, sowing, stockClient } from '../support/client.js';
import { noCluster, startApps, useCluster } from '../support/cluster.js';
import { sql } from '../support/postgres.js';

const seqs = ({ updates }) => updates.map(({ seq }) => seq);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
const clientsOf = (apps) => Promise.all(apps.map(({ url }) => stockClient(url)));

describe.skipIf(noCluster)('three servers are one Parlour', () => {
  const newCluster = useCluster();
  const startThree = async (options) => startApps(3, await newCluster(), options);

  test('two play, a third watches, and a rematch is made once', async () => {
    const apps = await startThree();
    const [ann, bo, cy] = await clientsOf(apps);
    const { id: roomId } = await cy.create({ game: 'kalah' });
    await ann.sit(roomId, 'Ann');
    await bo.sit(roomId, 'Bo');
    await cy.watch(roomId);

    const move = { roomId, id: 'first', action: sowing(1), after: 2 };
    const tabs = await Promise.all(apps.map(({ url }) => stockClient(url, { token: ann.token })));
    const answers = await Promise.all(tabs.map((tab) => tab.ask('room:act', move)));
    expect(answers).toEqual(tabs.map(() => ({ ok: true, seq: 3 })));
    expect(await bo.act(roomId, sowing(0), { after: 2 })).toMatchObject(refusal('STALE'));
    expect(await bo.act(roomId, { type: 'resign' }, { after: 3 })).toEqual({ ok: true, seq: 4 });
    await Promise.all([ann, bo].map((player) => player.must('room:rematch', { roomId })));

    await expect.poll(() => [ann, bo, cy].map(seqs)).toEqual([2, 3, 3].map((n) => range(n, 6)));
    const { rooms } = (await http(`${apps[2].url}/api/rooms`)).body;
    expect(rooms.map(({ id }) => id)).toEqual([cy.updates.at(-1).next, roomId]);
    expect(await ann.sit(rooms[0].id)).toMatchObject({ seat: 1 });
  });

  test('presence spans the servers, for a latecomer and the lobby too', async () => {
    const apps = await startThree();
    const [ann, bo, cy] = await clientsOf(apps);
    const { id: roomId } = await ann.create({ game: 'kalah' });
    const lobby = async () => (await http(`${apps[2].url}/api/rooms?live=true`)).body.rooms;
    await expect.poll(lobby).toEqual([]);
    await ann.sit(roomId);
    await expect.poll(lobby).toMatchObject([{ id: roomId }]);
    await bo.sit(roomId);
    await expect.poll(() => ann.presence?.online).toEqual([true, true]);

    await cy.watch(roomId);
    for (const client of [ann, bo, cy]) {
      await expect
        .poll(() => client.presence)
        .toEqual({ roomId, online: [true, true], spectators: 1 });
    }
    bo.socket.disconnect();
    await expect.poll(() => cy.presence.online).toEqual([true, false]);
    await apps[2].app.close();
    await expect.poll(() => ann.presence.spectators).toBe(0);
  });

  test('quick match pairs everyone who asks at once', async () => {
    const apps = await startThree();
    const people = await clientsOf([...apps, ...apps, ...apps, ...apps]);
    const joins = await Promise.all(people.map((one) => one.must('room:match', { game: 'kalah' })));
    expect(new Set(joins.map(({ room }) => room.id)).size).toBe(6);
    expect(new Set(joins.map(({ room, seat }) => `${room.id} ${seat}`)).size).toBe(12);
  });

  test('the boards API works behind round-robin', async () => {
    const apps = await startThree();
    let turn = 0;
    const call = (path, method) => http(`${apps[turn++ % 3].url}/api/boards${path}`, method);
    let { body: board } = await call('', 'POST');
    while (board.winner === null) {
      const { pits } = board.currentPlayer === 'ONE' ? board.playerOne : board.playerTwo;
      const pit = pits.find(({ stones }) => stones > 0).id;
      const moved = await call(`/${board.id}/pits/${pit}`, 'PUT');
      expect(moved.status).toBe(200);
      expect(await call(`/${board.id}`)).toEqual(moved);
      board = moved.body;
    }
    expect((await call('')).body).toEqual([board]);
  });

  test('a timer, a clock and a bot each act once, with all servers watching', async () => {
    const apps = await startThree();
    const clients = await clientsOf(apps);
    const clock = { initialMs: 1000, incrementMs: 0 };
    const rooms = [
      { game: 'orchard', options: { intervalMs: 20, growths: 20 } },
      { game: 'kalah', options: { clock }, open: true },
      { game: 'kalah', options: { pits: 3, stones: 2 }, bots: { 0: 'easy', 1: 'easy' } },
    ];
    const [orchard, flagged, played] = await Promise.all(
      rooms.map(async (request) => {
        const { id } = await clients[0].create(request);
        await Promise.all(clients.map((client) => client.watch(id)));
        // The clock starts once both sides have moved.
        if (request.open) for (const client of clients.slice(1)) await client.act(id, sowing(1));
        const read = () => http(`${apps[2].url}/api/rooms/${id}/updates`);
        await expect.poll(async () => (await read()).body.updates.at(-1).status).toBe('finished');
        return (await read()).body.updates;
      }),
    );
    expect(orchard.map(({ state }) => state.growths)).toEqual(range(0, 20));
    expect(flagged.filter(({ state }) => state.winner !== null)).toHaveLength(1);
    expect(new Set(played.map(({ state }) => JSON.stringify(state))).size).toBe(played.length);
  });

  test('a server takes over the timers of a room of which its copy is behind', async () => {
    const { database } = await newCluster();
    const [leaving, staying] = await startApps(2, { database }, { games: [relay] });
    const [ann, bo] = await clientsOf([leaving, staying]);
    const { id: roomId } = await ann.create({ game: 'relay', options: { runners: 1, legs: 2 } });
    // This keeps the copy in memory, and does not bring it up to date.
    const touch = () => bo.must('room:leave', { roomId, keepSeat: true });
    await touch();
    await ann.sit(roomId);
    await leaving.app.close();
    const stored = () => touch().then(() => sql(database, 'SELECT status FROM rooms'));
    await expect.poll(stored, { interval: 200 }).toEqual([{ status: 'finished' }]);
  });

  test('a rate is counted over all servers, but not over two Parlours on one Redis', async () => {
    const cluster = await newCluster();
    const apps = await startApps(3, cluster);
    const database = await cluster.postgres.createDatabase();
    const [stranger] = await startApps(1, { ...cluster, database });
    const create = async ({ url }) => (await http(`${url}/api/boards`, 'POST')).status;
    const statuses = await Promise.all(
      range(0, RATES.newRooms.count).map((n) => create(apps[n % 3])),
    );
    expect(statuses.filter((status) => status !== 200)).toEqual([429]);
    expect(await create(stranger)).toBe(200);
  });

  test('a clone of the database is another Parlour, although its rooms have the same ids', async () => {
    const cluster = await newCluster();
    const [founder] = await startApps(1, cluster);
    const { body: board } = await http(`${founder.url}/api/boards`, 'POST');
    await founder.app.close();
    const name = cluster.database.split('/').at(-1);
    const clone = {
      ...cluster,
      database: await cluster.postgres.createDatabase(`TEMPLATE ${name}`),
    };

    const clients = await clientsOf([
      ...(await startApps(2, cluster)),
      ...(await startApps(1, clone)),
    ]);
    const [ann, bo, tester] = clients;
    await Promise.all(clients.map((client) => client.watch(board.id)));
    await ann.act(board.id, sowing(1));
    await expect.poll(() => [seqs(bo), bo.presence?.spectators]).toEqual([[1], 2]);
    expect(await tester.act(board.id, sowing(2), { after: 0 })).toEqual({ ok: true, seq: 1 });
    await expect.poll(() => tester.presence?.spectators).toBe(1);
  });
});
