import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defineGame, kalah, marioRun, ParlourError, z } from '../../../shared/index.js';
import { agendaOf } from '../../../shared/room/agenda.js';
import { createRoom, planRoom } from '../../../shared/room/create.js';
import { advance } from '../../../shared/room/log.js';
import { decide } from '../../../shared/room/rules.js';
import { Updates } from '../../../shared/room/updates.js';
import { viewRoom, Views } from '../../../shared/room/views.js';
import { startGame } from '../../../shared/testing/index.js';

const sow = (pit) => ({ type: 'sow', pit });

/** A room under the rules alone, with its log and what a spectator was sent. */
function open(game, request = {}, circumstances = {}) {
  let draws = 0;
  const chance = {
    seed: () => `seed ${draws++}`,
    roomId: () => `room ${draws++}`,
    tag: () => draws++,
  };
  const world = {
    now: 1000,
    chance,
    maxLogBytes: Infinity,
    attendance: { isHere: () => false, goneSince: () => null },
    ...circumstances,
  };
  const table = {
    world,
    log: [],
    updates: [],
    submit(command) {
      const decision = decide(table.room, command, world);
      if (decision) take(decision);
      return decision;
    },
    sit: (owner, name) => table.submit({ type: 'sit', owner, name }),
    act: (owner, action, after) =>
      table.submit({ type: 'act', by: { owner }, id: 'x', action, after }),
    kinds: () => table.log.map(({ kind }) => kind),
  };
  function take({ room }) {
    const before = table.room ? new Views(table.room) : null;
    table.updates.push(JSON.parse(new Updates(before, new Views(room)).whole(null)));
    table.log.push(room.head);
    table.room = room;
  }
  take(createRoom(planRoom(game, request), world));
  return table;
}

function started(game = kalah, request, circumstances) {
  const table = open(game, request, circumstances);
  table.sit('ann', 'Ann');
  table.sit('bo', 'Bo');
  return table;
}

const refused = (code) => expect.objectContaining({ code });

test('every entry has its kind', () => {
  const table = open(kalah, { options: { clock: { initialMs: 60_000, incrementMs: 0 } } });
  table.sit('cy');
  table.submit({ type: 'leave', owner: 'cy' });
  table.sit('ann');
  table.sit('bo');
  table.sit('bo', 'Bob');
  table.act('ann', sow(1));
  table.act('bo', sow(1));
  table.submit(agendaOf(table, Infinity).timed);
  table.submit({ type: 'rematch', owner: 'ann' });
  expect(table.kinds().join(' ')).toBe('create sit leave sit start rename act act wake rematch');
});

describe('`after`', () => {
  test('ignores what the game itself did not do', () => {
    const table = started({ ...kalah, canRematch: () => true });
    table.sit('bo', 'Bob');
    table.submit({ type: 'rematch', owner: 'bo' });
    for (const after of [2, 3, 4]) {
      const move = { type: 'act', by: { seat: 0 }, id: 'x', action: sow(1), after };
      expect(decide(table.room, move, table.world).room.head.seq).toBe(5);
    }
  });

  test('is stale before the start or the latest action, and beyond the log', () => {
    const table = started();
    for (const after of [1, 3])
      expect(() => table.act('ann', sow(1), after)).toThrow(refused('STALE'));
    table.act('ann', sow(1));
    table.sit('ann', 'Anna');
    expect(() => table.act('bo', sow(1), 2)).toThrow(refused('STALE'));
  });
});

describe('`players`', () => {
  const roll = defineGame({
    id: 'roll',
    action: z.null(),
    seats: () => 3,
    setup: (_options, { players }) => ({ players }),
    act: (state) => ({ state }),
    finished: () => false,
    turn: () => 0,
  });
  const playersOf = ({ room }) => viewRoom(room, null).state.players;
  const NAMELESS = Array(3).fill({ name: '' });

  test('have no names while the room waits, and never an owner', () => {
    const table = open(roll, { bots: { 1: 'hard' } });
    table.sit('ann', 'Ann');
    expect(playersOf(table)).toEqual(NAMELESS);
    table.sit('bo');
    expect(playersOf(table)).toEqual([
      { name: 'Ann' },
      { name: 'Computer (hard)', bot: 'hard' },
      { name: 'Player 3' },
    ]);
  });

  test('are none in an open room, named in the test kit, and need not be given', () => {
    expect(playersOf(open(roll, { open: true }))).toEqual([]);
    expect(startGame(roll).state.players[2]).toEqual({ name: 'Player 3' });
    expect(roll.setup({}, { seed: '', now: 0 }).players).toEqual(NAMELESS);
  });
});

describe('a result', () => {
  test('comes with the update that ends the game, and with no other', () => {
    const table = started();
    table.act('ann', sow(1));
    table.act('ann', { type: 'resign' });
    table.sit('ann', 'Anna');
    const result = { winners: [1], scores: [1, 0] };
    expect(table.updates.map((update) => update.result)).toEqual([...Array(4), result, undefined]);
    expect(table.updates[4]).not.toHaveProperty('seats');
    expect(viewRoom(table.room, null).result).toEqual(result);
  });

  test('is a draw in Kalah by agreement, and a distance in Mario Run', () => {
    const game = startGame(kalah);
    game.act(0, { type: 'offer-draw' });
    expect(game.result).toBeUndefined();
    game.act(1, { type: 'accept-draw' });
    expect(game.result).toEqual({ winners: [], draw: true, scores: [0, 0] });

    const run = startGame(marioRun, { options: { seed: 42 } });
    run.act(0, { type: 'input', left: false, right: true, jump: false, shoot: false });
    run.advance(1000);
    run.act(0, { type: 'quit' });
    expect(run.state.distance).toBeGreaterThan(0);
    expect(run.result).toEqual({ winners: [], scores: [run.state.distance] });
  });

  test('is absent if the game has none, and found later once it has', () => {
    const table = started({ ...kalah, result: undefined });
    table.act('bo', { type: 'resign' });
    expect(viewRoom(table.room, null)).not.toHaveProperty('result');
    const { header } = table.room;
    const later = table.log.reduce(advance, { game: kalah, header });
    expect(viewRoom(later, null).result).toEqual({ winners: [0], scores: [0, 0] });
    const unfit = { ...kalah, result: (state) => state.newField.winners };
    expect(viewRoom(table.log.reduce(advance, { game: unfit, header }), null)).not.toHaveProperty(
      'result',
    );
  });

  test.for([{ winner: 0 }, { winners: [0], secret: 1 }, { winners: ['Ann'] }, undefined])(
    'of %j is the game’s fault',
    (result) => {
      const table = started({ ...kalah, result: () => result });
      expect(() => table.act('bo', { type: 'resign' })).toThrow('"result" of kalah must return');
    },
  );
});

describe('closing', () => {
  test('ends a game with no result and no timer, once', () => {
    const table = started(kalah, { options: { clock: { initialMs: 60_000, incrementMs: 0 } } });
    table.act('ann', sow(1));
    table.act('bo', sow(1));
    table.submit({ type: 'close' });
    expect(table.updates.at(-1)).toMatchObject({ status: 'finished', result: null, events: [] });
    expect(agendaOf(table, Infinity)).toEqual({ timed: null, botsToMove: [] });
    expect(table.submit({ type: 'close' })).toBeNull();
    expect(() => table.act('ann', sow(2))).toThrow(refused('GAME_OVER'));
  });

  test('keeps a waiting room from ever starting', () => {
    const table = open(kalah);
    table.sit('ann');
    table.submit({ type: 'close' });
    expect(() => table.sit('bo')).toThrow(refused('ROOM_FULL'));
    expect(() => table.submit({ type: 'rematch', owner: 'ann' })).toThrow(refused('NOT_STARTED'));
  });
});

test.for([
  { type: 'close' },
  { type: 'act', by: { seat: 1 }, id: 'x', action: { type: 'resign' } },
])('a full log takes nothing but the $type that ends it', (ending) => {
  const table = started();
  table.world.maxLogBytes = table.room.head.logBytes + 1;
  table.act('ann', sow(1));
  expect(() => table.act('bo', sow(1))).toThrow(refused('RATE_LIMITED'));
  expect(table.submit(ending).room.document.status).toBe('finished');
  expect(() => table.submit({ type: 'rematch', owner: 'bo' })).toThrow(refused('RATE_LIMITED'));
});

test('a seat is not freed while one of its owner’s tabs is there', () => {
  const table = open(kalah, {}, { attendance: { isHere: (seat) => seat === 0 } });
  table.sit('ann');
  expect(table.submit({ type: 'leave', owner: 'ann' })).toBeNull();
});

test('whatever is asked, the log gives the room, updates give its view, and no owner shows', () => {
  const owner = fc.constantFrom('owner-1', 'owner-2', 'owner-3');
  const guest = fc.constantFrom(null, 'owner-1');
  const action = fc.oneof(fc.nat(5).map(sow), fc.constant({ type: 'resign' }));
  const command = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({
        type: fc.constant('sit'),
        owner,
        guest,
        name: fc.constantFrom('A', 'B'),
      }),
    },
    {
      weight: 4,
      arbitrary: fc.record({
        type: fc.constant('act'),
        by: fc.record({ owner }),
        id: fc.constant('x'),
        action,
      }),
    },
    {
      weight: 4,
      arbitrary: fc.record({
        type: fc.constantFrom('leave', 'remove', 'rematch', 'decline-rematch'),
        owner,
        seat: fc.nat(1),
      }),
    },
    { weight: 1, arbitrary: fc.constant({ type: 'close' }) },
  );
  const property = fc.property(fc.array(command, { maxLength: 40, size: 'max' }), (commands) => {
    const table = open(kalah);
    const shown = viewRoom(table.room, null);
    for (const next of commands) {
      try {
        table.submit(next);
      } catch (error) {
        if (!(error instanceof ParlourError)) throw error;
      }
    }
    const { header, document } = table.room;
    expect(table.log.reduce(advance, { game: kalah, header }).document).toEqual(document);
    const told = Object.assign(shown, ...table.updates, { roomId: undefined, events: undefined });
    expect(told).toEqual(viewRoom(table.room, null));
    expect(JSON.stringify([told, table.updates])).not.toContain('owner');
    const owners = document.seats.flatMap((seat) => seat?.owner ?? []);
    expect(new Set(owners).size).toBe(owners.length);
  });
  fc.assert(property);
});

test('the bots that fill a room can be told apart', () => {
  const { seats } = planRoom(
    { ...kalah, seats: () => 4 },
    { bots: { others: 'easy', 2: 'hard' } },
  ).metadata;
  const names = seats.map((seat) => seat?.name);
  expect(names).toEqual([undefined, 'Computer (easy)', 'Computer (hard)', 'Computer 2 (easy)']);
});
