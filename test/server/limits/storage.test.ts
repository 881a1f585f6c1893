import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { STORAGE } from '../../../server/limits/limits.js';
import { openDatabase } from '../../../server/store/open.js';
import { Store } from '../../../server/store/store.js';
import { startApp } from '../../support/app.js';
import { http, stockClient } from '../../support/client.js';
import { HOUR_MS, MINUTE_MS } from '../../support/clock.js';
import { hoard, overdrawn, SMALL_STORAGE } from '../../support/hoard.js';
import { times } from '../../support/times.js';

const original = { ...STORAGE };
beforeEach(() => void Object.assign(STORAGE, SMALL_STORAGE));
afterEach(() => void Object.assign(STORAGE, original));

const game = 'hoard';
const from = (address) => ({ extraHeaders: { 'x-forwarded-for': address } });

async function start(options) {
  const started = await startApp({ games: [hoard], trustProxy: true, ...options });
  const ann = await stockClient(started.url);
  const bo = await stockClient(started.url, from('192.0.2.2'));
  return { ...started, ann, bo };
}

const tryRoom = (client) => client.ask('room:create', { game });

/** Stores ten minutes' worth. */
async function fill(client, roomId) {
  await client.sit(roomId);
  expect(await client.act(roomId, { bytes: 100_000 })).toMatchObject({ ok: true });
}

describe('what a room stores is charged to the address that made it', () => {
  test.for(
    Object.entries({
      'a socket': ({ ann }) => ann.create({ game }),
      HTTP: async ({ url }) => (await http(`${url}/api/rooms`, 'POST', { game })).body.room,
      'a quick match': async ({ ann }) => (await ann.must('room:match', { game })).room,
      async 'a rematch'({ ann, app }) {
        const { id: roomId } = await ann.create({ game });
        await ann.sit(roomId);
        await ann.must('room:rematch', { roomId });
        return { id: (await app.parlour.read(roomId)).next };
      },
    }),
  )('by %s, whoever acts in it', async ([, make]) => {
    const started = await start();
    const { app, url, ann, bo } = started;
    const { id } = await make(started);
    await fill(await stockClient(url, { token: ann.token, ...from('192.0.2.2') }), id);
    expect(await tryRoom(ann)).toEqual(overdrawn);
    expect(await tryRoom(bo)).toMatchObject({ ok: true });
    expect(await app.parlour.create({ game })).toMatchObject({ game });
  });

  test('from its first entry on, with its options', async () => {
    const { ann } = await start();
    await ann.create({ game, options: { note: 'x'.repeat(6000), bytes: 6000 } });
    expect(await tryRoom(ann)).toEqual(overdrawn);
  });

  test('from the first entry of a rematch too', async () => {
    const { ann } = await start();
    const { id: roomId } = await ann.create({ game, options: { note: 'x'.repeat(7000) } });
    await ann.sit(roomId);
    await ann.must('room:rematch', { roomId });
    expect(await tryRoom(ann)).toEqual(overdrawn);
  });

  test('after a restart too, although neither the database nor a client has the address', async () => {
    const { app, bo, database, clock } = await start();
    const room = await bo.create({ game });
    await app.close();
    const store = new Store(await openDatabase(database, 'server'), console);
    const { header } = await store.load(room.id).finally(() => store.close());
    expect(header.creator).toMatch(/^[\w-]{12}$/);
    expect(JSON.stringify(room)).not.toContain(header.creator);

    const again = await start({ database, clock });
    await fill(again.ann, room.id);
    expect(await tryRoom(again.bo)).toEqual(overdrawn);
  });

  test('but to nobody if the site’s code made it', async () => {
    const { app, ann } = await start();
    await fill(ann, (await app.parlour.create({ game })).id);
    expect(await tryRoom(ann)).toMatchObject({ ok: true });
  });

  test('unless rate limits are lifted', async () => {
    const { ann } = await start({ rateLimit: false });
    await fill(ann, (await ann.create({ game })).id);
    expect(await tryRoom(ann)).toMatchObject({ ok: true });
  });
});

describe('an address that is over', () => {
  test('gets no new room in any way, but plays on', async () => {
    const { url, ann } = await start();
    const { id: roomId } = await ann.create({ game });
    await fill(ann, roomId);
    expect(await ann.ask('room:match', { game })).toEqual(overdrawn);
    expect(await ann.ask('room:rematch', { roomId })).toEqual(overdrawn);
    expect(await http(`${url}/api/rooms`, 'POST', { game })).toEqual({
      status: 429,
      body: { error: overdrawn.error },
    });
    expect(await ann.act(roomId, { bytes: 1 })).toMatchObject({ ok: true });
  });

  test('gets no rematch through another address', async () => {
    const { ann, bo } = await start();
    const { id: roomId } = await ann.create({ game });
    await fill(bo, roomId);
    expect(await bo.ask('room:rematch', { roomId })).toEqual(overdrawn);
  });

  test('is matched into a room that is waiting', async () => {
    const { ann, bo } = await start();
    await fill(ann, (await ann.create({ game })).id);
    const wish = { game, options: { seats: 2 } };
    const { id } = (await bo.must('room:match', wish)).room;
    expect(await ann.must('room:match', wish)).toMatchObject({ room: { id, status: 'playing' } });
  });

  test('waits for `retryAfterMs`, however long it was idle before or the clock is set', async () => {
    const { ann, clock } = await start();
    const { id } = await ann.create({ game });
    clock.skip(HOUR_MS);
    await fill(ann, id);
    clock.setBy(HOUR_MS);
    const { retryAfterMs } = (await tryRoom(ann)).error;
    expect(Math.round(retryAfterMs / MINUTE_MS)).toBe(9);
    clock.skip(retryAfterMs - MINUTE_MS);
    expect(await tryRoom(ann)).toEqual(overdrawn);
    clock.skip(MINUTE_MS);
    expect(await tryRoom(ann)).toMatchObject({ ok: true });
  });

  test('through its timers has every one of them run at its time', async () => {
    const { url, clock } = await startApp();
    const client = await stockClient(url);
    const orchard = { game: 'orchard', options: { intervalMs: 20, growths: 500 } };
    const { id } = await client.create(orchard);
    await client.watch(id);
    clock.skip(MINUTE_MS);
    await expect.poll(() => client.updates.at(-1)?.status).toBe('finished');
    const gaps = client.updates.slice(1).map(({ at }, n) => at - client.updates[n].at);
    expect(new Set(gaps)).toEqual(new Set([20]));
    expect(await client.ask('room:create', orchard)).toEqual(overdrawn);
  });
});

test('a class of 40 in Mario Run stores less than is paid off', { tags: 'slow' }, async () => {
  // With next to no allowance, eight seconds say as much as a whole lesson.
  Object.assign(STORAGE, original, { burstBytes: 200_000 });
  const { url, clock } = await startApp();
  const newRun = async (pupil) => {
    const { id } = await pupil.create({ game: 'mario-run', options: { seed: 1 } });
    await pupil.sit(id);
    return id;
  };
  const pupils = await times(40, () => stockClient(url));
  const runs = await Promise.all(pupils.map(newRun));
  for (let step = 0; step < 64; step++) {
    const input = { type: 'input', left: false, right: true, jump: step % 2 === 0, shoot: false };
    await times(40, async (n) => {
      const { error } = await pupils[n].act(runs[n], input);
      if (error?.code === 'GAME_OVER') runs[n] = await newRun(pupils[n]);
      else expect(error).toBeUndefined();
    });
    clock.skip(125);
  }
  await Promise.all(pupils.map(newRun));
});

test('an address that has stored too much cannot start the rooms that it has laid in', async () => {
  const { ann, bo, clock } = await start();
  const [first, second] = await times(2, () => ann.create({ game }));
  await fill(ann, first.id);
  expect(await bo.ask('room:join', { roomId: second.id, as: 'player' })).toEqual(overdrawn);
  await clock.skip(HOUR_MS);
  expect(await bo.sit(second.id)).toMatchObject({ room: { status: 'playing' } });
});

test('its hosted room can fill up, but not start', async () => {
  const { ann, bo } = await start({ games: [{ ...hoard, minSeats: () => 1 }] });
  const { id: roomId } = await ann.create({ game });
  await ann.create({ game, options: { bytes: 100_000 } });
  await bo.sit(roomId);
  expect(await ann.ask('room:start', { roomId })).toEqual(overdrawn);
});

test('its waiting quick match holds up nobody else’s', async () => {
  const { ann, bo } = await start();
  const wish = { game, options: { seats: 2 } };
  const { room } = await ann.must('room:match', wish);
  await fill(ann, (await ann.create({ game })).id);
  expect((await bo.must('room:match', wish)).room.id).not.toBe(room.id);
});
