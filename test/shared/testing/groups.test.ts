import { describe, expect, test } from 'vitest';
import { defineGame, ParlourError, refuse, z } from '../../../shared/index.js';
import { checkGame, startGame } from '../../../shared/testing/index.js';
import { failureOf, refusal, runScript } from './support.js';

const nextIn = (here, seat) => here.find((other) => other > seat) ?? here[0] ?? seat;

/** Two to six pass a parcel round, and only whoever holds it hears it tick. */
const parcel = defineGame({
  id: 'parcel',
  action: z.literal('pass'),
  minSeats: () => 2,
  seats: () => 6,
  setup: (_options, { players }) => ({
    names: players.map(({ name }) => name),
    here: [...players.keys()],
    holder: 0,
    passes: 0,
  }),
  act(state, _action, { seat }) {
    if (seat !== state.holder) return refuse('NOT_YOUR_TURN', 'You have no parcel.');
    const holder = nextIn(state.here, seat);
    return { state: { ...state, holder, passes: state.passes + 1 }, events: [{ holder }] };
  },
  join: (state, { seat, name }) => ({
    state: {
      ...state,
      names: state.names.toSpliced(seat, 1, name),
      here: [...state.here, seat].sort((a, b) => a - b),
      holder: state.here.length > 0 ? state.holder : seat,
    },
  }),
  leave(state, { seat }) {
    const here = state.here.filter((other) => other !== seat);
    const holder = state.holder === seat ? nextIn(here, seat) : state.holder;
    return { state: { ...state, here, holder } };
  },
  finished: ({ passes }) => passes === 20,
  turn: ({ holder }) => holder,
  view: ({ names, holder }, seat) => ({ holder, me: seat === null ? null : names[seat].trim() }),
  viewEvent: ({ holder }, seat) => ({ ticks: seat === holder, seat }),
});

describe('a play', () => {
  test('starts with the fewest players, or with as many as are asked for', () => {
    expect(startGame(parcel).state.names).toEqual(['Player 1', 'Player 2']);
    expect(startGame(parcel, { players: 4 })).toMatchObject({ seats: 4, seated: [0, 1, 2, 3] });
    expect(startGame(parcel, { players: 6 }).view(5).me).toBe('Player 6');
  });

  test.each([1, 7, 2.5])('cannot start with %s', (players) => {
    const message = `"players" is ${players}, but parcel starts with 2 to 6.`;
    expect(() => startGame(parcel, { players })).toThrow(message);
    expect(() => checkGame(parcel, { players })).toThrow(new RangeError(message));
  });

  test('of a game without minSeats keeps its players', () => {
    const fixed = { ...parcel, minSeats: undefined };
    expect(() => startGame(fixed, { players: 3 })).toThrow('starts with 6.');
    const play = startGame(fixed);
    expect(() => play.join()).toThrow(refusal('ROOM_FULL'));
    expect(() => play.leave(0)).toThrow(refusal('ILLEGAL_ACTION'));
    expect(() => play.remove(0)).toThrow(refusal('FORBIDDEN'));
  });

  test('gives a newcomer a new seat, and whoever left their old one', () => {
    const play = startGame(parcel, { players: 3 });
    play.leave(0);
    expect(() => play.act(0, 'pass')).toThrow(refusal('NOT_SEATED'));
    expect(play.join()).toBe(3);
    expect(play).toMatchObject({ seats: 4, seated: [1, 2, 3] });
    expect(play.join(0)).toBe(0);
    expect(play.state).toMatchObject({ here: [0, 1, 2, 3], holder: 1 });
    expect([0, 3].map((seat) => play.view(seat).me)).toEqual(['Player 1', 'Player 4']);
  });

  test('refuses as the server does, and changes nothing', () => {
    const play = startGame(parcel, { players: 6 });
    expect(() => play.join()).toThrow(refusal('ROOM_FULL'));
    play.remove(1);
    play.leave(2);
    play.remove(2);
    for (const seat of [1, 2]) expect(() => play.join(seat)).toThrow(refusal('FORBIDDEN'));
    for (const method of ['join', 'leave', 'remove'])
      expect(() => play[method](9)).toThrow('This room has no seat 9.');
    expect(play).toMatchObject({ seats: 6, seated: [0, 3, 4, 5], state: { here: [0, 3, 4, 5] } });
  });

  test.each([
    () => refuse('ILLEGAL_ACTION', 'Too late.'),
    () => {
      throw new ParlourError('ILLEGAL_ACTION', 'Too late.');
    },
  ])('lets join refuse (%#)', (join) => {
    const play = startGame({ ...parcel, join });
    expect(() => play.join()).toThrow(refusal('ILLEGAL_ACTION'));
    expect(play.seats).toBe(2);
    expect(checkGame({ ...parcel, join }, { games: 5 }).accepted).toBeGreaterThan(0);
  });

  test('shows a seat what a spectator sees, before it is taken and after it is left', () => {
    const play = startGame(parcel);
    play.act(0, 'pass');
    expect(play.view(2).me).toBe(null);
    play.join();
    play.act(1, 'pass');
    play.leave(2);
    play.act(0, 'pass');
    expect(play.events(2).map(({ seat }) => seat)).toEqual([null, 2, null]);
    expect(play.view(2).me).toBe(null);
  });

  test('takes up a stored state', () => {
    const { state } = startGame(parcel, { players: 3 });
    const play = startGame(parcel, { players: 3, stored: { state: { ...state, holder: 2 } } });
    play.act(2, 'pass');
    expect(play.state.holder).toBe(0);
  });

  test('never pauses, however far the clock is moved at once', () => {
    const ticking = {
      ...parcel,
      pauseWhenEmpty: true,
      leaveAfterMs: 1000,
      setup: (options, context) => ({ ...parcel.setup(options, context), ticks: [context.now] }),
      wakeAt: ({ ticks }) => ticks.at(-1) + 10_000,
      wake: (state, now) => ({ state: { ...state, ticks: [...state.ticks, now] } }),
    };
    const play = startGame(ticking, { now: 0 });
    play.advance(35_000);
    expect(play.state.ticks).toEqual([0, 10_000, 20_000, 30_000]);
    expect(play).toMatchObject({ now: 35_000, wakeAt: 40_000, seated: [0, 1] });
  });
});

describe('a check', () => {
  function startsOf(settings) {
    const starts = new Map();
    const invariant = (play) => void (starts.has(play) || starts.set(play, play.seats));
    checkGame(parcel, { steps: 5, ...settings, invariant });
    return [...starts.values()];
  }

  test('starts with every number of players, the fewest and the most first', () => {
    expect(startsOf({ games: 2 })).toEqual([2, 6]);
    expect(startsOf({ games: 5 }).sort()).toEqual([2, 3, 4, 5, 6]);
    expect(startsOf({ games: 3, players: 4 })).toEqual([4, 4, 4]);
  });

  test('empties and fills rooms, and asks no seat to act that has left', { tags: 'slow' }, () => {
    const sizes = new Set();
    const report = checkGame(parcel, {
      action: ({ view }) => (expect(view.me).not.toBe(null), 'pass'),
      invariant: ({ seated }) => void sizes.add(seated.length),
    });
    expect([...sizes].sort()).toEqual([0, 1, 2, 3, 4, 5, 6]);
    expect(report.finished).toBe(50);
  });

  const { setup, join, leave, view } = parcel;
  const [joins, leaves] = [expect.stringMatching(/join\(\)/), expect.stringMatching(/leave\(\d\)/)];

  test.each([
    [
      'only five players',
      '"setup" throws',
      { setup: (_, context) => (context.players.length === 5 ? null.roles : setup(_, context)) },
      [],
    ],
    [
      'the waiting room',
      '"view" mutates its input',
      { view: (state, seat) => (state.names[0] === '' && state.names.pop(), view(state, seat)) },
      [],
    ],
    ['a newcomer', '"view" throws: TypeError', { join: (state) => ({ state }) }, [joins]],
    [
      'a player who comes back',
      '"join" throws',
      { join: (state, context) => (state.names[context.seat] ? null.hand : join(state, context)) },
      [leaves, expect.stringMatching(/join\(\d\)/)],
    ],
    [
      'a turn that stays with whoever left',
      '"turn" waits only for seats that have left: ',
      {
        leave: (state, context) => ({
          state: { ...leave(state, context).state, holder: state.holder },
        }),
      },
      ['  play.act(0, "pass");', '  play.leave(1);'],
    ],
    [
      'the last to leave',
      '"leave" throws',
      { leave: (state, context) => (state.here.length > 1 ? leave(state, context) : null.next) },
      [leaves, leaves],
    ],
    [
      'an impure join',
      '"join" is not deterministic',
      { join: (state) => ({ state: { ...state, at: Date.now() } }) },
      [joins],
    ],
    [
      'an impure leave',
      '"leave" mutates its input',
      { leave: (state) => (state.here.pop(), { state }) },
      [leaves],
    ],
    [
      'a leave that refuses',
      '"leave" of parcel must return { state, events?: [...] }.',
      { leave: () => refuse('ILLEGAL_ACTION', 'Stay.') },
      [leaves],
    ],
  ])('finds a fault of %s, and its script shows it', (_, words, broken, steps) => {
    const game = { ...parcel, ...broken };
    const { message, script, moves } = failureOf(game);
    expect(message).toContain(words);
    expect(moves).toEqual(steps);
    expect(() => runScript(script, game)).toThrow(words);
  });
});

test('the checker can keep everyone in their seats', () => {
  const fail = () => {
    throw new Error('Somebody came or went.');
  };
  const settled = { ...parcel, join: fail, leave: fail };
  expect(() => checkGame(settled, { games: 5 })).toThrow('came or went');
  expect(checkGame(settled, { games: 5, comeAndGo: false })).toMatchObject({ finished: 5 });
});
