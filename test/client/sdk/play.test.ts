import { expect, test } from 'vitest';
import { startApp } from '../../support/app.js';
import { http, sowing } from '../../support/client.js';
import { sdk, sitIn } from '../../support/sdk.js';
import { startServer } from '../../support/server.js';

const playMario = (client) => sitIn(client, 'mario');
const collect = (points) => ({ type: 'collect', points });

test('a room shows its state by the time that an action resolves', async () => {
  const { url } = await startApp();
  const room = await playMario(sdk(url));
  const seen = [];
  room.onUpdate(({ seq }) => seen.push(seq));
  expect(await room.act(collect(5))).toBe(2);
  expect([room.seat, room.status, room.state.points, seen]).toEqual([0, 'playing', 5, [2]]);
  await expect(room.act(collect(5), { after: 1 })).rejects.toMatchObject({ code: 'STALE' });
  await expect(room.act({ type: 'hit', note: 'x'.repeat(200_000) })).rejects.toMatchObject({
    code: 'BAD_REQUEST',
  });
  expect((await room.history()).map(({ seq }) => seq)).toEqual([0, 1, 2]);
  const seqs = async (after, limit) => (await room.history(after, { limit })).map(({ seq }) => seq);
  expect([await seqs(-5, 2), await seqs(0, 1), await seqs(1, 9), await seqs(0, 0)]).toEqual([
    [0, 1],
    [1],
    [2],
    [],
  ]);
  expect(Math.abs(room.now() - Date.now())).toBeLessThan(30_000);
});

test('the token is kept in the storage, and with it the seat', async () => {
  const { url } = await startApp();
  const kept = new Map();
  const storage = {
    getItem: (key) => kept.get(key) ?? null,
    setItem: (key, value) => kept.set(key, value),
  };
  const { id } = await playMario(sdk(url, { storage }));
  expect((await sdk(url, { storage }).join(id, { as: 'returning' })).seat).toBe(0);
  expect((await sdk(url).join(id, { as: 'returning' })).seat).toBe(null);
});

test('a bad token fails requests with the reason', async () => {
  const { url } = await startApp();
  await expect(sdk(url, { token: 'short' }).myRooms()).rejects.toThrow('22 to 128');
});

test(
  'actions made during a kill count once each, and viewers come back',
  { tags: 'slow' },
  async () => {
    const server = await startServer();
    const room = await playMario(sdk(server.url));
    const watched = await sdk(server.url).join(room.id, { as: 'spectator' });
    const inFlight = Array.from({ length: 20 }, () => room.act(collect(1)));
    await inFlight[3];
    await server.stop();
    await expect.poll(() => room.connected).toBe(false);
    const offline = room.act(collect(50));
    await server.start();

    expect(new Set(await Promise.all([...inFlight, offline])).size).toBe(21);
    await expect.poll(() => [room.state.points, watched.state.points]).toEqual([70, 70]);
    expect((await http(`${server.url}/api/rooms/${room.id}`)).body.room.seq).toBe(22);
  },
);

test(
  'a frozen server is noticed, and an action sent to it counts once',
  { tags: 'slow' },
  async () => {
    const server = await startServer();
    const room = await playMario(sdk(server.url));
    server.run.child.kill('SIGSTOP');
    const stored = room.act(collect(7));
    await expect.poll(() => room.connected).toBe(false);
    server.run.child.kill('SIGCONT');
    expect(await stored).toBe(2);
    await expect.poll(() => room.connected && room.state.points).toBe(7);
  },
);

test(
  'actions above the rate limit wait instead of failing, and keep their order',
  { tags: 'slow' },
  async () => {
    const { url } = await startApp();
    const room = await playMario(sdk(url));
    const seqs = await Promise.all(Array.from({ length: 150 }, () => room.act({ type: 'shoot' })));
    expect(seqs).toEqual(Array.from({ length: 150 }, (_, n) => n + 2));
  },
);

test('two handles on one room do not end each other', async () => {
  const { url } = await startApp();
  const client = sdk(url);
  const first = await playMario(client);
  const second = await client.join(first.id, { as: 'player' });
  await first.leave();
  await second.act(collect(3));
  expect([first.state.points, second.state.points]).toEqual([0, 3]);
});

test('a matched pair plays, and closing the client ends its rooms', async () => {
  const { url } = await startApp();
  const [ann, bo] = [sdk(url), sdk(url)];
  const first = await ann.match({ game: 'kalah', name: 'Ann' });
  const second = await bo.match({ game: 'kalah', name: 'Bo' });
  await first.act(sowing(1));
  await expect.poll(() => second.state.turn).toBe(1);
  bo.close();
  await expect(second.act(sowing(1))).rejects.toThrow('closed');
  await expect.poll(() => second.ended?.message).toContain('closed');
});
