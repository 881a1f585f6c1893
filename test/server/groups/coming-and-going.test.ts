import { describe, expect, test, vi } from 'vitest';
import { refuse } from '../../../shared/index.js';
import { startApp } from '../../support/app.js';
import { refusal, stockClient } from '../../support/client.js';
import { HOUR_MS } from '../../support/clock.js';
import { badNetwork } from '../../support/network.js';
import { sdk } from '../../support/sdk.js';
import { gathering, names, party, playing, refused, rules } from './party.js';

describe('in mid-game', () => {
  test('people sit down while there is room, and no seat passes to another', async () => {
    const { host, people, sit } = await playing(['Ann', 'Bo'], { options: { max: 3 } });
    const events = [];
    host.room.onUpdate((update) => events.push(...update.events));
    await expect(sit('Gatecrasher')).rejects.toEqual(refused('ILLEGAL_ACTION', 'Not you.'));
    const cy = await sit('Cy');
    expect([cy.room.seat, cy.room.state.secret]).toEqual([2, 'secret of 2']);
    await expect(sit('Di')).rejects.toEqual(refused('ROOM_FULL'));

    const bo = people[1].room;
    await bo.remove(1);
    expect([bo.seat, bo.state.secret]).toEqual([null, null]);
    expect((await sit('Di')).room.seat).toBe(3);
    await expect(bo.sit()).rejects.toEqual(refused('ROOM_FULL'));
    await cy.room.remove(2);
    await bo.sit();
    expect(bo.seat).toBe(1);
    expect(bo.seats).toEqual([
      { name: 'Ann' },
      { name: 'Bo' },
      { name: 'Cy', left: true },
      { name: 'Di' },
    ]);
    await expect
      .poll(() => events.map(({ type, seat }) => `${type} ${seat}`))
      .toEqual(['joined 2', 'left 1', 'joined 3', 'left 2', 'joined 1']);
    await expect.poll(() => host.room.presence.online).toEqual([true, true, false, true]);
  });

  test('a newcomer is not given a name that the start has moved to another seat', async () => {
    const { host, people, sit } = await gathering([undefined, undefined, undefined]);
    await people[0].room.remove(0);
    await host.room.start();
    expect(names((await sit()).room)).toEqual(['Player 2', 'Player 3', 'Player 4']);
  });

  test('a newcomer’s history has their own secrets only from when they sat', async () => {
    const { people, sit } = await playing(['Ann', 'Bo']);
    await people[0].room.act({ say: 'hi' });
    const { room } = await sit('Cy');
    await room.act({ say: 'hi' });
    const history = await room.history(-1, { asSeat: true });
    expect(history.flatMap(({ events }) => events)).toEqual([
      { type: 'joined', seat: 2 },
      { type: 'whisper', seat: 2 },
    ]);
    expect(history.filter(({ state }) => state.secret)).toHaveLength(2);
  });

  test('a game without the rules for it lets nobody in or out', async () => {
    const changes = { join: undefined, leave: undefined };
    const { host, people, sit } = await playing(['Ann', 'Bo'], { changes });
    await expect(sit('Cy')).rejects.toEqual(refused('ROOM_FULL'));
    await expect(people[0].room.remove(0)).rejects.toEqual(refused('ILLEGAL_ACTION'));
    await expect(host.room.remove(0)).rejects.toEqual(refused('ILLEGAL_ACTION'));
  });

  test('neither a disconnect nor room:leave gives a seat up, and the last to leave ends the game', async () => {
    const { host, people, read, disconnect } = await playing(['Ann', 'Bo']);
    const { seq } = await read();
    await people[0].room.leave();
    await disconnect(people[1]);
    expect((await read()).seq).toBe(seq);
    for (const seat of [0, 1, 1]) await host.room.remove(seat);
    expect(await read()).toMatchObject({
      seq: seq + 2,
      status: 'finished',
      result: { winners: [] },
    });
  });

  test('an action that is resent after its player was removed gets its first answer', async () => {
    const { url, id, host, people } = await playing(['Ann', 'Bo']);
    const tab = await stockClient(url, { token: people[1].client.token });
    const first = await tab.act(id, { say: 'hi' }, { id: 'once' });
    await host.room.remove(1);
    expect(await tab.act(id, { say: 'hi' }, { id: 'once' })).toEqual(first);
    expect(await tab.act(id, { say: 'hi' })).toMatchObject(refusal('NOT_SEATED'));
  });
});

describe('with leaveAfterMs', () => {
  const changes = { leaveAfterMs: HOUR_MS };

  /** Lets a player's absence be logged, and then run out. */
  async function outwait({ clock, read }) {
    const { seq } = await read();
    clock.skip(5000);
    await expect.poll(async () => (await read()).seq).toBe(seq + 1);
    clock.skip(HOUR_MS);
  }

  test('an absence that is logged late, as by a server that stalled, can still be denied', async () => {
    const { clock, host, people, disconnect, read } = await playing(['Ann', 'Bo'], {
      changes,
    });
    const { seq } = await read();
    await disconnect(people[1]);
    clock.skip(2 * HOUR_MS);
    await expect.poll(() => host.room.seq).toBeGreaterThan(seq);
    clock.skip(5000);
    await expect.poll(() => host.room.seats[1].left).toBe(true);
    const [absence, lapse] = (await host.room.history()).slice(-2);
    expect(lapse.at - absence.at).toBe(5000);
  });

  test('a player leaves after that long offline, counted through a restart', async () => {
    const { clock, host, people, sit, disconnect, read, restart } = await playing(['Ann', 'Bo'], {
      changes,
    });
    const { seq } = await read();
    await disconnect(people[1]);
    const goneAt = clock.now();
    clock.skip(5000);
    await expect.poll(() => host.room.seq).toBe(seq + 1);
    await restart(HOUR_MS - 60_000);
    expect((await read()).seats).toEqual([{ name: 'Ann' }, { name: 'Bo' }]);
    await people[0].room.act({ say: 'still here' });
    clock.skip(120_000);

    await expect.poll(() => host.room.seats).toEqual([{ name: 'Ann' }, { name: 'Bo', left: true }]);
    expect(goneAt + HOUR_MS - host.room.state.now).toBeGreaterThanOrEqual(0);
    expect((await sit('Bo', people[1].client.token)).room.seat).toBe(1);
  });

  test('coming back in time starts the count afresh', async () => {
    const { clock, host, people, sit, disconnect, read } = await playing(['Ann', 'Bo'], {
      changes,
    });
    let bo = people[1];
    for (let round = 0; round < 2; round++) {
      const { seq } = await read();
      await disconnect(bo);
      clock.skip(HOUR_MS * 0.7);
      await expect.poll(() => host.room.seq).toBe(seq + 1);
      bo = await sit('Bo', bo.client.token);
    }
    clock.skip(2 * HOUR_MS);
    expect((await read()).seats).toEqual([{ name: 'Ann' }, { name: 'Bo' }]);
  });

  test('a client that comes back by itself gets its seat again, unless it gave that up', async () => {
    const scene = await playing(['Ann', 'Bo', 'Cy'], { changes });
    const { url, id, host, people, disconnect } = scene;
    const { seq } = host.room;
    await people[2].room.remove(2);
    await disconnect(people[1]);
    await outwait(scene);
    await expect.poll(() => host.room.seats[1].left).toBe(true);
    const rejoin = async (seat) => {
      const again = await stockClient(url, { token: people[seat].client.token });
      return (await again.must('room:join', { roomId: id, as: 'player', had: { seat, seq } })).seat;
    };
    expect([await rejoin(1), await rejoin(2)]).toEqual([1, null]);
  });

  /** Bo's network is down until Bo's seat has lapsed. His client then comes back by itself. */
  async function sleepThrough(scene, beforehand) {
    const { id, host } = scene;
    const network = await badNetwork(scene);
    const room = await sdk(network.url).join(id, { as: 'player', name: 'Bo' });
    await beforehand?.(room);
    await expect.poll(() => host.room.presence.online[1]).toBe(true);
    network.cut();
    await expect.poll(() => host.room.presence.online[1]).toBe(false);
    await outwait(scene);
    await expect.poll(() => host.room.seats[1]?.left ?? host.room.seats[1] === null).toBe(true);
    network.down = false;
    await expect.poll(() => room.ended ?? room.connected).toBe(true);
    return room;
  }

  test('a client whose seat in a waiting room was freed sits down under its name', async () => {
    const room = await sleepThrough(await gathering(['Ann'], { changes }));
    expect([room.seat, names(room)]).toEqual([1, ['Ann', 'Bo', null, null]]);
  });

  test('a client that the game does not take back goes on watching', async () => {
    const join = () => refuse('ILLEGAL_ACTION', 'Wait for the next round.');
    const scene = await gathering(['Ann'], { changes: { ...changes, join } });
    const room = await sleepThrough(scene, () => scene.host.room.start());
    expect([room.seat, room.state.secret]).toEqual([null, null]);
    await expect(room.sit()).rejects.toEqual(refused('ILLEGAL_ACTION', 'next round'));
  });

  test('a waiting room frees the seat', async () => {
    const scene = await gathering(['Ann', 'Bo'], { changes });
    await scene.disconnect(scene.people[0]);
    await outwait(scene);
    await expect.poll(() => names(scene.host.room)).toEqual([null, 'Bo', null, null]);
  });

  test('a game that everyone has abandoned ends with nobody there', { tags: 'slow' }, async () => {
    const onFinished = vi.fn();
    const { clock, host, people, disconnect, read } = await playing(['Ann', 'Bo'], {
      changes,
      onFinished,
    });
    for (const person of people) await disconnect(person);
    host.client.close();
    const { seq } = await read();
    clock.skip(5000);
    await expect.poll(async () => (await read()).seq).toBeGreaterThan(seq);
    clock.skip(60_000);
    clock.skip(HOUR_MS);
    await expect.poll(() => onFinished).toHaveBeenCalledOnce();
  });
});

describe('a quick match', () => {
  async function matched(guests, changes) {
    const { url, app, clock } = await startApp({ games: [party(changes)] });
    const match = async (name) => {
      const client = sdk(url);
      return { client, room: await client.match({ game: 'party', name }) };
    };
    const people = [];
    for (const name of guests) people.push(await match(name));
    const [{ room }] = people;
    async function disconnect(seat) {
      await expect.poll(() => room.presence.online[seat]).toBe(true);
      people[seat].client.close();
      await expect.poll(() => room.presence.online[seat]).toBe(false);
    }
    return { clock, people, match, room, disconnect, read: () => app.parlour.read(room.id) };
  }

  test('has no host, starts when full, and never enters a running room', async () => {
    const { people, room, match } = await matched(['Ann', 'Bo', 'Cy']);
    expect(room.host).toBe(false);
    await expect(room.start()).rejects.toEqual(refused('FORBIDDEN', 'no host'));
    expect((await match('Di')).room.status).toBe('playing');
    await people[1].room.remove(1);
    expect((await match('Ed')).room.snapshot).toMatchObject({ status: 'waiting', seeking: true });
  });

  test('starts ten seconds after it has enough, without those who are offline', async () => {
    const { clock, room, match, read, disconnect } = await matched(['Ann', 'Bo']);
    clock.skip(2000);
    const cy = await match('Cy');
    await disconnect(1);
    expect((await read()).status).toBe('waiting');
    clock.skip(8000);
    await expect.poll(() => room.status).toBe('playing');
    expect(names(room)).toEqual(['Ann', 'Cy']);
    await expect.poll(() => [cy.room.seat, cy.room.state.secret]).toEqual([1, 'secret of 1']);
  });

  test('waits on if too few are left by then', async () => {
    const { clock, room, match, read, disconnect } = await matched(['Ann', 'Bo']);
    await disconnect(1);
    clock.skip(10_000);
    await expect.poll(() => names(room)).toEqual(['Ann', null, null, null]);
    await match('Cy');
    expect((await read()).status).toBe('waiting');
    clock.skip(10_000);
    await expect.poll(() => room.status).toBe('playing');
  });

  test('whose setup throws does not hold up later matches', async () => {
    const setup = (options, context) => {
      if (context.players.length === 3) throw new Error('Three make no teams.');
      return rules.setup(options, context);
    };
    const { clock, match } = await matched(['Ann', 'Bo', 'Cy'], { setup });
    clock.skip(10_000);
    expect(names((await match('Di')).room)).toEqual(['Di', null, null, null]);
  });

  test('has its rematch without someone who goes and never answers', async () => {
    const { clock, people, room, disconnect } = await matched(['Ann', 'Bo', 'Cy', 'Di']);
    await room.act({ say: 'bye' });
    for (const person of people.slice(0, 3)) await person.room.rematch();
    await disconnect(3);
    expect(room.snapshot.next).toBeUndefined();
    clock.skip(5000);
    await expect.poll(() => room.snapshot.next).toBeDefined();
    const next = await people[0].client.join(room.snapshot.next, { as: 'returning' });
    expect([next.status, next.host, names(next)]).toEqual(['playing', false, ['Ann', 'Bo', 'Cy']]);
  });
});
