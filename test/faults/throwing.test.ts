import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startApp } from '../support/app.js';
import { http, refusal, stockClient } from '../support/client.js';
import { relay } from './relay.js';

const SECRET = 'the ace is on top';
const LEG_MS = 600_000;
const cheer = { type: 'cheer', tag: '' };

function explode() {
  throw new Error(SECRET);
}

/** A one-seat room of a game whose parts the test can swap while it runs. */
async function startRoom() {
  const game = { ...relay };
  const { app, url, clock } = await startApp({ games: [game], logLevel: 'error' });
  const logged = [];
  const spy = vi.spyOn(process.stdout, 'write').mockImplementation((line) => logged.push(line) > 0);
  onTestFinished(() => app.close().then(() => spy.mockRestore()));
  const client = await stockClient(url);
  const { id } = await client.create({
    game: 'relay',
    options: { runners: 1, legs: 1000, legMs: LEG_MS },
  });
  await client.sit(id);
  return { game, app, url, clock, client, id, logged };
}

describe('a game that', () => {
  test.for([
    ['throws in act', { act: explode }],
    ['throws in view', { view: explode }],
    ['throws in viewEvent', { viewEvent: explode }],
    ['throws in finished', { finished: explode }],
    ['throws in wakeAt', { wakeAt: explode }],
    ['gives a wakeAt that is no time', { wakeAt: () => NaN }],
    ['returns nothing', { act: () => undefined }],
    ['returns a state that is not JSON', { act: (state) => ({ state: { ...state, n: 1n } }) }],
    ['returns a huge state', { act: (state) => ({ state: { ...state, x: 'x'.repeat(2e6) } }) }],
    ['changes its state and then throws', { act: (state) => explode(state.cheers++) }],
  ])('%s fails that one action, and is logged with the room', async ([, parts]) => {
    const { game, client, id, logged } = await startRoom();
    Object.assign(game, parts);
    const answer = await client.act(id, cheer);
    expect(answer).toMatchObject(refusal('INTERNAL'));
    expect(JSON.stringify(answer)).not.toContain(SECRET);
    expect(logged.map(JSON.parse)).toMatchObject([{ level: 50, roomId: id, err: {} }]);

    Object.assign(game, relay, { viewEvent: undefined });
    expect(await client.act(id, cheer)).toEqual({ ok: true, seq: 2 });
    expect(client.updates).toMatchObject([{ seq: 2, state: { cheers: 1 } }]);
  });

  test.for(['seats', 'setup', 'view'])('throws in %s makes no room', async (part) => {
    const { game, url, client } = await startRoom();
    game[part] = explode;
    expect(await client.ask('room:create', { game: 'relay' })).toMatchObject(refusal('INTERNAL'));
    game[part] = relay[part];
    expect((await http(`${url}/api/rooms`)).body.rooms).toHaveLength(1);
  });

  test('cannot show one room does not spoil the list of the others', async () => {
    const { game, url, client } = await startRoom();
    const { id } = await client.create({ game: 'relay' });
    game.view = (state) => (state.runners === 1 ? explode() : state);
    expect((await http(`${url}/api/rooms`)).body.rooms).toMatchObject([{ id }]);
  });

  test.for([
    ['throws in its timer', explode],
    ['does not move its timer on', (state) => ({ state })],
  ])('%s does not spin, stays readable, and goes on once mended', async ([, wake]) => {
    const { game, url, clock, client, id, logged } = await startRoom();
    const calledAt = [];
    game.wake = (state) => (calledAt.push(clock.now()), wake(state));
    clock.skip(LEG_MS);
    await expect.poll(() => calledAt.length).toBeGreaterThan(0);
    let seq;
    do {
      ({ seq } = (await http(`${url}/api/rooms/${id}`)).body.room);
      clock.skip(100);
    } while (calledAt.length < 2);
    expect(calledAt[1] - calledAt[0]).toBeGreaterThanOrEqual(1000);
    expect(JSON.parse(logged[0])).toMatchObject({ level: 50, roomId: id });

    game.wake = relay.wake;
    clock.skip(LEG_MS);
    await expect.poll(() => client.updates.at(-1)?.seq).toBeGreaterThan(seq);
  });

  test('throws in its timer is not asked again by the reads that were waiting', async () => {
    const { game, app, clock, id, logged } = await startRoom();
    const calledAt = [];
    game.wake = () => explode(calledAt.push(clock.now()));
    clock.skip(LEG_MS);
    const rooms = await Promise.all([1, 2, 3].map(() => app.parlour.read(id)));
    expect(rooms.map(({ seq }) => seq)).toEqual([1, 1, 1]);
    expect(calledAt.filter((at) => at < calledAt[0] + 1000)).toHaveLength(1);
    expect(logged).toHaveLength(calledAt.length);
  });
});
