import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { steady } from '../../server/rooms/time.js';
import { Timer } from '../../server/rooms/timer.js';
import { startApp } from '../support/app.js';
import { http, metric, seatedKalah, sowing, stockClient } from '../support/client.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, testClock } from '../support/clock.js';

const ON_THE_CLOCK_MS = 10 * MINUTE_MS;

/** A game whose first player's time is running. */
async function startGame() {
  const server = await startApp();
  const { id, players } = await seatedKalah(server.url, { clock: { initialMs: ON_THE_CLOCK_MS } });
  for (const player of players) await player.act(id, sowing(1));
  const lostOnTime = {
    status: 'finished',
    at: players[1].updates.at(-1).at + ON_THE_CLOCK_MS,
    state: { winner: 1, ending: 'time' },
  };
  return { ...server, id, players, lostOnTime };
}

/** The list loads no room, so it runs no timer itself. */
const listed = async (url) => (await http(`${url}/api/rooms`)).body.rooms[0];

async function unload({ url, clock, id, players }) {
  for (const player of players) await player.must('room:leave', { roomId: id });
  clock.skip(6000);
  await expect.poll(() => metric(url, 'parlour_rooms')).toBe(0);
}

describe('with the clock set back an hour', () => {
  test('a watched room’s timer rings on time, and no earlier', async () => {
    const { url, clock, id, players, lostOnTime } = await startGame();
    clock.setBy(-HOUR_MS);
    clock.skip(8 * MINUTE_MS);
    expect((await http(`${url}/api/rooms/${id}`)).body.room.status).toBe('playing');
    clock.skip(2.2 * MINUTE_MS);
    await expect.poll(() => players[0].updates.at(-1)).toMatchObject(lostOnTime);
  });

  test('the timer of a room that is not in memory rings', async () => {
    const game = await startGame();
    await unload(game);
    game.clock.setBy(-HOUR_MS);
    game.clock.skip(10.2 * MINUTE_MS);
    await expect.poll(() => listed(game.url)).toMatchObject(game.lostOnTime);
  });

  test('while the server is down, timers go on from the latest entry', async () => {
    const { app, database, clock, lostOnTime } = await startGame();
    await app.close();
    clock.setBy(-HOUR_MS);
    const { url } = await startApp({ database, clock });
    clock.skip(10.2 * MINUTE_MS);
    await expect.poll(() => listed(url)).toMatchObject(lostOnTime);
  });

  test.for(['running', 'restarted'])(
    'a %s server’s entries, new rooms and `server:time` tell one time, which goes on',
    async (how) => {
      const game = await startGame();
      const { id, players, database, clock } = game;
      const before = players[1].updates.at(-1).at;
      clock.setBy(-HOUR_MS);
      if (how === 'restarted') await game.app.close();
      const { url } = how === 'restarted' ? await startApp({ database, clock }) : game;
      const ann = await stockClient(url, { token: players[0].token });
      const serverTime = async () => (await ann.must('server:time', {})).now;

      clock.skip(MINUTE_MS);
      const times = [before + 0.98 * MINUTE_MS, await serverTime(), (await ann.sit(id)).now];
      expect(await ann.act(id, sowing(2))).toMatchObject({ ok: true });
      times.push(ann.updates.at(-1).at, (await ann.create({ game: 'kalah' })).at);
      times.push(await serverTime(), before + 3 * MINUTE_MS);
      expect(times).toEqual(times.toSorted((a, b) => a - b));
    },
  );
});

describe('with the clock set forward an hour', () => {
  test('`server:time` follows, and so does a watched room', { tags: 'slow' }, async () => {
    const { clock, players, lostOnTime } = await startGame();
    clock.setBy(HOUR_MS);
    const earliest = clock.now();
    expect((await players[0].must('server:time', {})).now).toBeGreaterThanOrEqual(earliest);
    await expect.poll(() => players[0].updates.at(-1)).toMatchObject(lostOnTime);
  });

  test('a room that is not in memory follows', async () => {
    const game = await startGame();
    await unload(game);
    game.clock.setBy(HOUR_MS);
    await expect.poll(() => listed(game.url)).toMatchObject(game.lostOnTime);
  });

  test('a timer notices within five seconds', () => {
    const [clock, ring] = [testClock(), vi.fn()];
    const timer = new Timer(clock, ring);
    onTestFinished(() => timer.stop());
    timer.set(clock.now() + HOUR_MS);
    clock.setBy(HOUR_MS);
    clock.skip(5000);
    expect(ring).toHaveBeenCalledOnce();
  });
});

describe('the server’s time', () => {
  function start(leadMs) {
    const [clock, warn] = [testClock(), vi.fn()];
    const time = steady(clock, clock.now() + leadMs, { warn });
    const minutesAhead = () => Math.floor((time.now() - clock.now()) / MINUTE_MS + 0.5);
    return { clock, warn, minutesAhead };
  }

  test('lets the clock catch up, and says once that it was set back', () => {
    const { clock, warn, minutesAhead } = start(-DAY_MS);
    expect(minutesAhead()).toBe(0);
    expect(warn).not.toHaveBeenCalled();
    clock.setBy(-HOUR_MS);
    expect(minutesAhead()).toBe(60);
    clock.skip(50 * HOUR_MS);
    expect(minutesAhead()).toBe(30);
    clock.skip(51 * HOUR_MS);
    expect(minutesAhead()).toBe(0);
    expect(warn.mock.calls).toEqual([[expect.anything(), expect.stringContaining('set back')]]);

    clock.setBy(-HOUR_MS);
    expect(minutesAhead()).toBe(60);
    expect(warn).toHaveBeenCalledTimes(2);
  });

  test('does not start from an entry that is more than a day ahead', () => {
    expect(start(23 * HOUR_MS).minutesAhead()).toBe(23 * 60);
    const { warn, minutesAhead } = start(25 * HOUR_MS);
    expect(minutesAhead()).toBe(0);
    expect(warn.mock.calls).toEqual([[expect.anything(), expect.stringContaining('a day ahead')]]);
  });
});
