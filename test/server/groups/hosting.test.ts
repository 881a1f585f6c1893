import { describe, expect, test } from 'vitest';
import { BUILT_IN_GAMES } from '../../../server/games/built-in.js';
import { startApp } from '../../support/app.js';
import { http, refusal, seatedKalah, stockClient } from '../../support/client.js';
import { patchClient } from '../../support/patch-client.js';
import { sdk } from '../../support/sdk.js';
import { authenticate, userClient, usersCalled } from '../../support/users.js';
import { gathering, names, party, playing, refused } from './party.js';

describe('a hosted room', () => {
  test('waits even when full, shows nobody a secret, and starts for its host alone', async () => {
    const { host, people, sit, read } = await gathering(['Ann', 'Bo', 'Cy', 'Di']);
    const di = people[3].room;
    expect(di.snapshot).toMatchObject({ status: 'waiting', minSeats: 2 });
    expect(di.state).toMatchObject({ players: ['', ''], secret: null });
    expect([host.room.host, di.host]).toEqual([true, false]);
    const before = await read();
    await expect(sit('Ed')).rejects.toEqual(refused('ROOM_FULL'));
    await expect(di.act({ say: 'hi' })).rejects.toEqual(refused('NOT_STARTED'));
    await expect(people[0].room.start()).rejects.toEqual(refused('FORBIDDEN', 'Only the host'));
    expect(await read()).toEqual(before);

    await host.room.start();
    await host.room.start();
    await expect.poll(() => di.state.secret).toBe('secret of 3');
    expect(await read()).toMatchObject({ seq: before.seq + 1, status: 'playing' });
  });

  test('needs enough players, and closes the gaps between them', async () => {
    const { url, id, host, people, sit } = await gathering(['Ann'], { options: { max: 5 } });
    await expect(host.room.start()).rejects.toEqual(refused('ILLEGAL_ACTION', 'needs 2'));
    const [bo, cy, di] = [await sit('Bo'), await patchClient(url), await stockClient(url)];
    await cy.sit(id, 'Cy');
    await di.sit(id, 'Di');
    await bo.room.remove(1);
    const { seq } = cy.room;
    await host.room.start();

    await expect.poll(() => cy.syncs).toMatchObject([{ seat: 1, host: false }]);
    expect(names(cy.room)).toEqual(['Ann', 'Cy', 'Di']);
    expect(cy.room.state).toMatchObject({ players: ['Ann', 'Cy', 'Di'], secret: 'secret of 1' });
    await expect.poll(() => people[0].room.state.secret).toBe('secret of 0');
    // Without patches, it is told by being dropped, and never sees the view of its old seat.
    await expect.poll(() => di.socket.connected).toBe(false);
    expect(di.updates.flatMap(({ state }) => state.secret ?? [])).toEqual([]);
    for (const seat of [1, 2, 3]) {
      const late = { roomId: id, seat, after: seq };
      expect(await cy.ask('room:remove', late)).toMatchObject(refusal('STALE'));
    }
    const { updates } = await cy.must('room:history', { roomId: id });
    expect(updates.flatMap(({ state }) => state.secret ?? [])).toEqual(['secret of 1']);
  });

  test('that is closed while it waits can still be shown to those in its last seats', async () => {
    const { app, id, people, host } = await gathering(['Ann', 'Bo', 'Cy']);
    await app.parlour.close(id);
    await expect.poll(() => people[2].room.status).toBe('finished');
    expect(people[2].room.state.secret).toBeNull();
    await expect(host.room.start()).rejects.toEqual(refused('GAME_OVER'));
    await expect(host.room.rematch()).rejects.toEqual(refused('NOT_STARTED'));
  });
});

describe('the host', () => {
  test('is the first to sit if nobody made the room, and hands over with their seat', async () => {
    const { url } = await startApp({ games: [party()] });
    const { id } = (await http(`${url}/api/rooms`, 'POST', { game: 'party' })).body.room;
    const sit = (name) => sdk(url).join(id, { as: 'player', name });
    const [ann, bo, cy] = [await sit('Ann'), await sit('Bo'), await sit('Cy')];
    expect([ann.host, bo.host]).toEqual([true, false]);
    expect(cy.seats.map((seat) => seat?.host)).toEqual([true, undefined, undefined, undefined]);
    await ann.remove(0);
    await expect.poll(() => [ann.host, bo.host]).toEqual([false, true]);
    await expect(ann.start()).rejects.toEqual(refused('FORBIDDEN'));
    await bo.start();
    await expect.poll(() => bo.seat).toBe(0);
    await bo.remove(0);
    await expect.poll(() => [bo.host, cy.host]).toEqual([false, true]);
    expect(cy.seats).toEqual([
      { name: 'Bo', left: true },
      { name: 'Cy', host: true },
    ]);
  });

  test('who leaves an empty room hands over to the next to sit', async () => {
    const { host, sit } = await gathering([]);
    await host.room.sit('Ann');
    await host.room.remove(0);
    expect((await sit('Bo')).room.host).toBe(true);
    expect(host.room.host).toBe(false);
  });

  test('stays the host as a guest who logs in, on any device', async () => {
    const { url } = await startApp({ games: [party()], authenticate });
    const guest = await stockClient(url);
    const { id } = await guest.create({ game: 'party' });
    await guest.sit(id, 'Guest');
    expect(await (await userClient(url, 'ann', { token: guest.token })).sit(id)).toMatchObject({
      host: true,
    });
    expect(await (await userClient(url, 'ann')).watch(id)).toMatchObject({ host: true });
  });

  test('who is offline leaves starting and the rematch to the first player online', async () => {
    const { host, people, disconnect } = await gathering(['Ann', 'Bo', 'Cy']);
    const [ann, bo, cy] = people;
    await disconnect(ann);
    expect(bo.room.presence.hostAway).toBeUndefined();
    host.client.close();
    await expect.poll(() => bo.room.presence.hostAway).toBe(true);
    await expect(cy.room.start()).rejects.toEqual(refused('FORBIDDEN'));
    await expect(bo.room.remove(0)).rejects.toEqual(refused('FORBIDDEN'));
    await expect(bo.room.seatBot(3, 'easy')).rejects.toEqual(refused('FORBIDDEN'));
    await bo.room.start();
    await bo.room.act({ say: 'bye' });
    await bo.room.rematch();
    const next = await bo.client.join(bo.room.snapshot.next, { as: 'returning' });
    expect(names(next)).toEqual(['Bo', 'Cy', null, null]);
    expect(next.host).toBe(false);
  });

  test('who is back does not make a player’s start fail when it is sent again', async () => {
    const { host, people, watch } = await gathering(['Ann', 'Bo']);
    const [ann, bo] = people;
    host.client.close();
    await expect.poll(() => ann.room.presence.hostAway).toBe(true);
    await ann.room.start();
    await watch(host.client.token);
    await ann.room.start();
    await expect(bo.room.start()).rejects.toEqual(refused('FORBIDDEN'));
  });
});

describe('whoever the host removes', () => {
  test.for([gathering, playing])('may watch, and nothing more (case %#)', async (scene) => {
    const { host, people, sit, read, restart } = await scene(['Ann', 'Bo', 'Cy']);
    const [ann, bo] = people;
    await expect(ann.room.remove(1)).rejects.toEqual(refused('FORBIDDEN'));
    await host.room.remove(1);
    await host.room.remove(1);
    await expect.poll(() => [bo.room.seat, bo.room.connected]).toEqual([null, true]);
    expect(bo.room.state.secret).toBeNull();
    expect([ann.room.removed, bo.room.removed]).toEqual([false, true]);

    await restart();
    const before = await read();
    await expect(sit('Bob', bo.client.token)).rejects.toEqual(refused('FORBIDDEN', 'removed'));
    await expect(bo.room.act({ say: 'hi' })).rejects.toEqual(refused('NOT_SEATED'));
    await expect(bo.room.signal({ at: 'Ann' })).rejects.toEqual(refused('FORBIDDEN', 'removed'));
    expect(await read()).toEqual(before);
    const history = await bo.room.history(-1, { asSeat: true });
    expect(history.flatMap(({ state }) => state.secret ?? [])).toEqual([]);
  });

  test('while offline comes back as a spectator, with no error', async () => {
    const { url, id, host, people, disconnect } = await gathering(['Ann', 'Bo']);
    const had = { seat: 1, seq: people[1].room.seq };
    await disconnect(people[1]);
    await host.room.remove(1);
    const again = await stockClient(url, { token: people[1].client.token });
    expect(await again.ask('room:join', { roomId: id, as: 'player', had })).toMatchObject({
      ok: true,
      seat: null,
    });
  });

  test('is kept out as a user on every device, and as a guest after logging in', async () => {
    const { url } = await startApp({ games: [party()], authenticate });
    const [host, ann, guest] = [
      await stockClient(url),
      await userClient(url, 'ann'),
      await stockClient(url),
    ];
    const { id: roomId } = await host.create({ game: 'party' });
    for (const person of [ann, guest]) {
      await person.sit(roomId);
      await host.must('room:remove', { roomId, seat: 0 });
    }
    for (const again of [
      await userClient(url, 'ann'),
      await userClient(url, 'bo', { token: guest.token }),
    ]) {
      expect(await again.ask('room:join', { roomId, as: 'player' })).toMatchObject(
        refusal('FORBIDDEN'),
      );
    }
  });

  test('does not get a seat by taking one as a guest, and then logging in', async () => {
    const { url } = await startApp({ games: [party()], authenticate });
    const [host, ann] = [await stockClient(url), await userClient(url, 'ann')];
    const { id: roomId } = await host.create({ game: 'party' });
    await ann.sit(roomId);
    await host.must('room:remove', { roomId, seat: 0 });
    const guest = await stockClient(url, { token: ann.token });
    await guest.sit(roomId);
    const loggedIn = await userClient(url, 'ann', { token: ann.token });
    await loggedIn.must('room:join', { roomId, as: 'returning' });

    const join = { roomId, as: 'player' };
    const elsewhere = await userClient(url, 'ann');
    expect(await elsewhere.ask('room:join', join)).toMatchObject(refusal('FORBIDDEN'));
    await host.must('room:remove', { roomId, seat: 0 });
    const again = await stockClient(url, { token: ann.token });
    expect(await again.ask('room:join', join)).toMatchObject(refusal('FORBIDDEN'));
  });

  test('is not whoever has taken the seat since the host looked', async () => {
    const { url, id, host, people, sit } = await gathering(['Ann']);
    const after = people[0].room.seq;
    await people[0].room.remove(0);
    await sit('Bo');
    const tab = await stockClient(url, { token: host.client.token });
    expect(await tab.ask('room:remove', { roomId: id, seat: 0, after })).toMatchObject(
      refusal('STALE'),
    );
  });
});

describe('a bot', { tags: 'slow' }, () => {
  test('takes a free seat, counts as a player, and can be removed', async () => {
    const { host, people } = await gathering(['Ann']);
    await expect(host.room.seatBot(0, 'easy')).rejects.toEqual(refused('ILLEGAL_ACTION', 'taken'));
    await expect(host.room.seatBot(4, 'easy')).rejects.toEqual(refused('BAD_REQUEST', 'no seat 4'));
    for (const seat of [2, 2, 3]) await host.room.seatBot(seat, 'hard');
    await expect
      .poll(() => names(host.room))
      .toEqual(['Ann', null, 'Computer (hard)', 'Computer 2 (hard)']);
    await host.room.remove(2);
    await host.room.start();
    await people[0].room.act({ say: 'hi', callOn: 1 });
    await expect
      .poll(() => host.room.state.said)
      .toEqual([
        [0, 'hi'],
        [1, 'hard'],
      ]);
  });

  test('stands in for an offline player only, until they join again', async () => {
    const { host, people, sit, disconnect, read } = await playing(['Ann', 'Bo']);
    const [ann, bo] = people;
    await expect(host.room.seatBot(1, 'easy')).rejects.toEqual(
      refused('ILLEGAL_ACTION', 'offline'),
    );
    await disconnect(bo);
    await host.room.seatBot(1, 'easy');
    expect(host.room.seats[1]).toEqual({ name: 'Bo', bot: 'easy' });
    await ann.room.act({ say: 'hi', callOn: 1 });
    await expect.poll(() => host.room.state.said.at(-1)).toEqual([1, 'easy']);

    const { room } = await sit(undefined, bo.client.token);
    expect(room.seats[1]).toEqual({ name: 'Bo' });
    await ann.room.act({ say: 'hi', callOn: 1 });
    await room.act({ say: 'back' });
    expect((await read()).state.said.slice(2)).toEqual([
      [0, 'hi'],
      [1, 'back'],
    ]);
  });

  test('is refused where the game has none', async () => {
    const { host } = await gathering([], { games: [party().game] });
    await expect(host.room.seatBot(0, 'easy')).rejects.toEqual(
      refused('BAD_REQUEST', 'does not play'),
    );
  });
});

describe('a hosted rematch', () => {
  test('needs only the host, and keeps the code, the bans, the bots and those online', async () => {
    const scene = await gathering(['Ann', 'Bo', 'Cy', 'Di'], { options: { max: 5 } });
    const { host, people, code, disconnect } = scene;
    const [ann, bo, cy, di] = people;
    await host.room.seatBot(4, 'easy');
    await host.room.start();
    await expect(host.room.rematch()).rejects.toEqual(refused('ILLEGAL_ACTION'));
    await host.room.remove(0);
    await disconnect(bo);
    await cy.room.act({ say: 'bye' });
    await cy.room.rematch();
    expect(cy.room.snapshot.next).toBeUndefined();
    await host.room.rematch();

    const { next: id } = host.room.snapshot;
    expect(await bo.client.find(code).catch(() => null)).toBe(id);
    const next = await host.client.join(id, { as: 'spectator' });
    expect(next.snapshot).toMatchObject({ status: 'waiting', code, minSeats: 2, listed: false });
    expect(next.seats).toEqual([
      { name: 'Cy' },
      { name: 'Di' },
      { name: 'Computer (easy)', bot: 'easy' },
      null,
      null,
    ]);
    expect(next.host).toBe(true);
    expect((await di.client.join(id, { as: 'returning' })).seat).toBe(1);
    await expect(ann.client.join(id, { as: 'player' })).rejects.toEqual(refused('FORBIDDEN'));
  });
});

test('reserved players start at once if they are enough, with no host', async () => {
  const { url, app } = await startApp({ games: [party()], authenticate });
  const room = await app.parlour.create({ game: 'party', players: usersCalled('ann', 'bo', 'cy') });
  expect(room).toMatchObject({
    status: 'playing',
    seats: [{ name: 'Ann' }, { name: 'Bo' }, { name: 'Cy' }],
  });
  const ann = await userClient(url, 'ann');
  expect(await ann.sit(room.id)).toMatchObject({ host: false });
  expect(await ann.ask('room:remove', { roomId: room.id, seat: 1 })).toMatchObject(
    refusal('FORBIDDEN'),
  );
});

test('in a running game without minSeats, no seat is taken, freed or given to a bot', async () => {
  const fixed = party({ minSeats: undefined, seats: () => 2, leaveAfterMs: 1 });
  const { url, app } = await startApp({ games: [...BUILT_IN_GAMES, fixed] });
  const { id: kalahId, players } = await seatedKalah(url);
  const [ann, bo] = players;
  const { id: partyId } = await ann.create({ game: 'party' });
  for (const player of players) expect(await player.sit(partyId)).toMatchObject({ host: false });
  bo.socket.disconnect();
  await expect.poll(() => ann.presence?.online).toEqual([true, false]);

  const stranger = await stockClient(url);
  for (const roomId of [kalahId, partyId]) {
    const before = await app.parlour.read(roomId);
    const answers = [
      await stranger.ask('room:join', { roomId, as: 'player' }),
      await ann.ask('room:remove', { roomId, seat: 0 }),
      await ann.ask('room:remove', { roomId, seat: 1 }),
      await ann.ask('room:bot', { roomId, seat: 1, level: 'easy' }),
      await ann.ask('room:start', { roomId }),
    ];
    expect(answers.map(({ error }) => error.code)).toEqual([
      'ROOM_FULL',
      'ILLEGAL_ACTION',
      'FORBIDDEN',
      'FORBIDDEN',
      'FORBIDDEN',
    ]);
    expect(await app.parlour.read(roomId)).toEqual(before);
    expect(before.seq).toBe(2);
  }
});
