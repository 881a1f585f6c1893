import { expect, test } from 'vitest';
import { z } from '../../../shared/index.js';
import { startApp } from '../../support/app.js';
import { stockClient } from '../../support/client.js';
import { HOUR_MS } from '../../support/clock.js';
import { sdk } from '../../support/sdk.js';
import { gathering, party, playing, rules } from './party.js';

const TICK_MS = 60_000;

/** The party, with a bell every minute. */
const changes = {
  pauseWhenEmpty: true,
  setup: (options, context) => ({ ...rules.setup(options, context), bells: [context.now] }),
  wakeAt: ({ bells }) => bells.at(-1) + TICK_MS,
  wake: (state, now) => ({ state: { ...state, bells: [...state.bells, now] } }),
};

async function deserted() {
  const scene = await playing(['Ann', 'Bo'], { changes });
  for (const person of scene.people) await scene.disconnect(person);
  scene.clock.skip(5000);
  await expect.poll(() => scene.host.room.snapshot.clock?.stoppedAt).toBeDefined();
  return scene;
}

test('the clock runs while one player is there', async () => {
  const { clock, people, disconnect, read } = await playing(['Ann', 'Bo'], { changes });
  await disconnect(people[0]);
  clock.skip(20_000);
  await people[1].room.act({ say: 'hi' });
  expect((await read()).clock).toBeUndefined();
});

test('it stops without players, whoever watches, and goes on from there when one joins', async () => {
  const { clock, host, people, sit, watch, read, restart } = await deserted();
  const { stoppedAt } = host.room.snapshot.clock;
  const [start] = host.room.state.bells;
  await restart(HOUR_MS);
  expect((await watch()).room.now()).toBe(stoppedAt);
  expect(await read()).toMatchObject({
    clock: { offsetMs: 0, stoppedAt },
    state: { bells: [start] },
  });

  const { room } = await sit('Ann', people[0].client.token);
  const { at } = room.snapshot;
  expect(at).toBeGreaterThan(stoppedAt + HOUR_MS);
  expect(room.snapshot.clock).toEqual({ offsetMs: at - stoppedAt });
  await room.act({ say: 'hi' });
  expect(room.state.now).toBe(room.snapshot.at - (at - stoppedAt));
  expect(Math.abs(room.now() - room.state.now)).toBeLessThan(TICK_MS);

  clock.skip(start + TICK_MS + (at - stoppedAt) - clock.now());
  await expect.poll(() => room.state.bells).toEqual([start, start + TICK_MS]);
  expect(room.snapshot.at).toBe(start + TICK_MS + at - stoppedAt);
});

test('a bot is told the time by it', { tags: 'slow' }, async () => {
  const { clock, host, people, sit, disconnect } = await gathering(['Ann'], {
    changes: {
      ...changes,
      action: rules.action.extend({ thoughtAt: z.number().optional() }),
      act: (state, { callOn = [], thoughtAt }, { now }) => ({
        state: { ...state, turn: callOn, thoughtAt, now },
      }),
    },
  });
  await host.room.seatBot(1, 'easy');
  await host.room.start();
  await disconnect(people[0]);
  clock.skip(5000);
  await expect.poll(() => host.room.snapshot.clock?.stoppedAt).toBeDefined();
  const { stoppedAt } = host.room.snapshot.clock;
  clock.skip(HOUR_MS);

  const { room } = await sit('Ann', people[0].client.token);
  await room.act({ say: 'hi', callOn: 1 });
  await expect.poll(() => room.state.thoughtAt).toBeDefined();
  expect(room.state.thoughtAt).toBeGreaterThanOrEqual(stoppedAt);
  expect(room.state.thoughtAt).toBeLessThanOrEqual(room.state.now);
});

test('an action starts it too, and updates carry the clock when it changes', async () => {
  const { url, id, clock, people } = await deserted();
  const viewer = await stockClient(url);
  const { stoppedAt } = (await viewer.watch(id)).room.clock;
  clock.skip(HOUR_MS);
  const unjoined = await stockClient(url, { token: people[0].client.token });
  await unjoined.act(id, { say: 'hi' });
  await unjoined.act(id, { say: 'again' });
  clock.skip(5000);
  await expect.poll(() => viewer.updates).toHaveLength(3);
  const [resumed, plain, paused] = viewer.updates;
  expect(resumed).toMatchObject({
    state: { now: stoppedAt },
    clock: { offsetMs: resumed.at - stoppedAt },
  });
  expect(plain).not.toHaveProperty('clock');
  expect(paused.clock).toEqual({ ...resumed.clock, stoppedAt: paused.at });
});

test('a wake that no server was there for stopped it at its due time', async () => {
  const { host, people, restart } = await playing(['Ann', 'Bo'], { changes });
  const [start] = host.room.state.bells;
  await restart(HOUR_MS);
  const { room } = people[0];
  await expect.poll(() => room.state.bells).toEqual([start, start + TICK_MS]);
  const clocks = (await room.history()).flatMap(({ clock }) => clock ?? []);
  expect(clocks).toEqual([
    { offsetMs: 0, stoppedAt: start + TICK_MS },
    { offsetMs: expect.any(Number) },
  ]);
});

test('where nobody owns a seat, any viewer keeps it running', async () => {
  const { url, app, clock } = await startApp({ games: [party(changes)] });
  const { id } = await app.parlour.create({ game: 'party', open: true });
  clock.skip(5000);
  await expect.poll(async () => (await app.parlour.read(id)).clock?.stoppedAt).toBeDefined();
  const room = await sdk(url).join(id, { as: 'spectator' });
  expect(room.snapshot.clock).toEqual({ offsetMs: expect.any(Number) });
  clock.skip(20_000);
  expect((await app.parlour.read(id)).seq).toBe(room.seq);
});
