import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { BOT_LEVELS } from '../../../shared/game/game.js';
import { defineGame, Random, refuse, searchBot, z } from '../../../shared/index.js';
import { connectFour, pig, ticTacToe } from './games.js';

const real = { now: performance.now, random: Math.random };
let stopwatch;

// With seeded chance, and a stopwatch that moves as it is read, every run thinks the same.
beforeEach(() => {
  let bits = 1;
  stopwatch = 0;
  performance.now = () => (stopwatch += 0.001);
  Math.random = () => (bits = (bits * 48271) % 0x7fffffff) / 0x7fffffff;
});
afterEach(() => {
  performance.now = real.now;
  Math.random = real.random;
});

const setUp = (game, seed = 'seed') => game.setup(game.options.parse({}), { seed, now: 0 });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const ask = ({ game, moves }, view = setUp(game), turn = {}) =>
  searchBot(
    game,
    moves,
  )({ view, seat: [game.turn(view)].flat()[0], level: 'hard', timeMs: 20, ...turn });

const play = (game, state, action) =>
  game.act(state, action, { seat: game.turn(state), now: 0 }).state;
const after = ({ game }, cells) =>
  cells.reduce((state, cell) => play(game, state, { cell }), setUp(game));

/** A game written as its tree. A node is `{ turn, moves }`, `{ roll }` or a result. */
function tree(root, rules = {}) {
  const game = defineGame({
    id: 'tree',
    action: z.string(),
    seats: () => 4,
    setup: () => root,
    turn: ({ turn }) => turn,
    act(state, action, { seat }) {
      const next = (state.moves ?? state.movesBySeat[seat])[action];
      return { state: next.roll ? new Random('seed').pick(next.roll) : next };
    },
    finished: (state) => 'winners' in state,
    result: (state) => state,
    ...rules,
  });
  return { game, moves: (state, seat) => Object.keys(state.moves ?? state.movesBySeat[seat]) };
}
const won = (...winners) => ({ winners });
const DRAWN = { winners: [], draw: true };
const choices = (rules, turn) =>
  new Set(times(8, () => ask(rules, undefined, { timeMs: 3, ...turn })));

describe('tactics', () => {
  test.each(BOT_LEVELS)('%s takes a win, and else blocks one', (level) => {
    for (let round = 0; round < 5; round++) {
      const both = after(connectFour, [0, 6, 7, 13, 14, 20]);
      expect(ask(connectFour, both, { level })).toEqual({ cell: 21 });
      const threat = after(connectFour, [0, 6, 7, 13, 14]);
      expect(ask(connectFour, threat, { level })).toEqual({ cell: 21 });
    }
  });

  test('hard loses no game of tic-tac-toe on either side, whatever the other does', () => {
    const { game, moves } = ticTacToe;
    const winnersAgainst = (seat, state) => {
      if (game.finished(state)) return game.result(state).winners;
      const actions = game.turn(state) === seat ? [ask(ticTacToe, state)] : moves(state);
      return actions.flatMap((action) => winnersAgainst(seat, play(game, state, action)));
    };
    for (const seat of [0, 1]) {
      expect(new Set(winnersAgainst(seat, setUp(game)))).toEqual(new Set([seat]));
    }
  });

  test('easy falls for a double threat, which hard sees coming', () => {
    const corners = after(ticTacToe, [0, 4, 8]);
    const blunders = (level) =>
      times(20, () => ask(ticTacToe, corners, { level })).filter(({ cell }) => cell % 2 === 0);
    expect(blunders('easy').length).toBeGreaterThan(2);
    expect(blunders('hard')).toEqual([]);
  });

  test('it stops thinking once a win is proven', () => {
    const { cell } = ask(connectFour, after(connectFour, [2, 9, 3, 10]), { timeMs: 1000 });
    expect([1, 4]).toContain(cell);
    expect(stopwatch).toBeLessThan(20);
  });
});

describe('what it plays for', () => {
  const pick = (moves, turn = 0) => ({ turn, moves });
  test.each([
    ['a win by an extra turn', pick({ a: won(1), b: won(1), c: won(0) }), DRAWN],
    [
      'what a third seat will do for itself',
      pick({ a: won(1), b: { winners: [2, 0] } }, 2),
      pick({ a: won(0), b: won(1) }, 1),
    ],
    ['a win of its own over a shared one', won(0), won(0, 1)],
    ['a draw over a loss', DRAWN, won(1)],
    [
      'a draw that it has a part in',
      { winners: [0, 1], draw: true },
      { winners: [1, 2], draw: true },
    ],
    ['a better place', { ...won(1), places: [2, 1, 3] }, { ...won(1), places: [3, 1, 2] }],
    ['a better score', { ...won(1), scores: [5, 9, 1] }, { ...won(1), scores: [5, 9, 7] }],
    [
      'a low score, if that wins',
      { ...won(1), scores: [5, 1, 7] },
      { ...won(1), scores: [5, 1, 3] },
    ],
    ['a higher score alone', { ...won(0), scores: [1001] }, { ...won(0), scores: [1000] }],
    ['the later of two losses', pick({ a: won(1) }, 1), won(1)],
    ['good odds over a draw', { roll: [won(0), won(0), won(1)] }, DRAWN],
    ['a draw over bad odds', DRAWN, { roll: [won(0), won(1), won(1)] }],
    [
      'a choice that it can make after the roll',
      { roll: [pick({ a: won(0), b: won(1) }), pick({ a: won(1), b: won(0) })] },
      { roll: [won(0), won(0), won(1)] },
    ],
    [
      'a draw over a race that it would mostly lose',
      DRAWN,
      { turn: [0, 1, 2], movesBySeat: [{ a: won(0) }, { a: won(1) }, { a: won(2) }] },
    ],
  ])('it prefers %s', (_name, better, worse) => {
    expect(choices(tree(pick({ worse, better })))).toEqual(new Set(['better']));
  });

  test('it moves for its own seat when several may', () => {
    const movesBySeat = [{ a: won(0) }, { b: won(0), c: won(1) }];
    expect(choices(tree({ turn: [0, 1], movesBySeat }), { seat: 1 })).toEqual(new Set(['c']));
  });
});

describe('dice', { tags: 'slow' }, () => {
  const game = defineGame({
    id: 'guess',
    action: z.int(),
    seats: () => 1,
    setup: (_options, { seed }) => ({ under: [{ theRug: `round 1 of ${seed}` }], right: null }),
    turn: () => 0,
    act: (state, guess) => ({
      state: { ...state, right: guess === new Random(state.under[0].theRug).int(1, 6) },
    }),
    finished: ({ right }) => right !== null,
    result: ({ right }) => (right ? won(0) : won()),
  });
  const guess = { game, moves: () => [1, 2, 3, 4, 5, 6] };

  test('it guesses the next roll no better than anyone', () => {
    const rounds = times(120, (round) => setUp(game, `${round}`));
    const hits = rounds.filter(
      (state) => play(game, state, ask(guess, state, { timeMs: 1 })).right,
    );
    expect(hits.length).toBeGreaterThan(8);
    expect(hits.length).toBeLessThan(34);
  });

  test('seeds count again afterwards, even if the search threw', () => {
    const draw = () => [new Random('seed').float(), new Random('seed').nextSeed()];
    const before = draw();
    expect(() => ask({ game, moves: () => [] })).toThrow();
    expect(draw()).toEqual(before);
  });

  test.each([
    ['rolls on with little to lose', { banks: [0, 0], pot: 3 }, {}],
    ['banks a large pot', { banks: [0, 0], pot: 60, goal: 100 }, { hold: true }],
    ['risks a large pot if the other is about to win', { banks: [0, 29], pot: 24 }, {}],
  ])('at Pig it %s, and leaves the state alone', (_name, changes, action) => {
    const state = { ...setUp(pig.game), ...changes };
    const before = structuredClone(state);
    expect(ask(pig, state, { timeMs: 150 })).toEqual(action);
    expect(state).toEqual(before);
  });
});

describe('time', () => {
  /** Whoever holds the parcel when it goes off has lost. */
  const parcel = {
    game: defineGame({
      id: 'parcel',
      action: z.enum(['keep', 'pass']),
      seats: () => 2,
      setup: () => ({ holder: 0, goesOffAt: 5000, over: false }),
      turn: ({ holder }) => holder,
      act: (state, action, { seat, now }) =>
        now >= state.goesOffAt
          ? refuse('ILLEGAL_ACTION', 'Too late.')
          : { state: { ...state, holder: action === 'pass' ? 1 - seat : seat } },
      wakeAt: ({ goesOffAt }) => goesOffAt,
      wake: (state) => ({ state: { ...state, over: true } }),
      finished: ({ over }) => over,
      result: ({ holder }) => won(1 - holder),
    }),
    moves: () => ['keep', 'pass'],
  };

  test.each([4950, 6000])('it sees a timer coming, when it is asked at %i', (now) => {
    expect(choices(parcel, { now })).toEqual(new Set(['pass']));
  });

  test('it waits for a timer when nobody is to move', () => {
    const later = (then) => ({ turn: [], at: 3_600_000, then });
    const timed = tree(
      { turn: 0, moves: { worse: later(won(1)), better: later(won(0)), stuck: { turn: [] } } },
      { wakeAt: ({ at }) => at ?? null, wake: ({ then }) => ({ state: then }) },
    );
    expect(choices(timed)).toEqual(new Set(['better']));
  });

  const endless = (stepMs) => ({
    game: defineGame({
      id: 'endless',
      action: z.int(),
      seats: () => 1,
      setup: () => ({ last: 0 }),
      turn: () => 0,
      act(_state, last) {
        stopwatch += stepMs;
        return { state: { last } };
      },
      finished: () => false,
      result: () => null,
    }),
    moves: () => [1, 2, 3],
  });

  test.each([0, 7, 50])('it is at most one step late if a step takes %i ms', (stepMs) => {
    expect([1, 2, 3]).toContain(ask(endless(stepMs)));
    expect(stopwatch).toBeGreaterThan(20);
    expect(stopwatch).toBeLessThan(20.1 + stepMs);
  });

  test('it gives up a playout that never ends, with time to spare', () => {
    ask(endless(0), undefined, { level: 'easy', timeMs: 1000 });
    expect(stopwatch).toBeLessThan(20);
  });
});

describe('mistakes', () => {
  const { game, moves } = ticTacToe;

  test.each([
    [{ ...game, view: () => ({}) }, moves, 'it has a "view"'],
    [{ ...game, turn: undefined }, moves, 'it has no "turn"'],
    [{ ...game, result: undefined }, moves, 'it has no "result"'],
    [game, undefined, 'its second argument must be a function'],
  ])('it refuses what it cannot play (%#)', (given, listing, reason) => {
    expect(() => searchBot(given, listing)).toThrow(`searchBot cannot play tic-tac-toe: ${reason}`);
  });

  test.each([
    [() => [], /no action for seat 0, whose turn it is in tic-tac-toe, in the state .*"played":0/],
    [(state) => (state.played ? [] : moves(state)), /no action for seat 1.*"played":1/],
    [() => undefined, /"moves" must return an array/],
    [() => [{ cell: 'a1' }], /the action {"cell":"a1"}, which tic-tac-toe refuses \(action.cell: /],
    [
      () => [{ cell: 4 }, { cell: 4 }],
      /seat 1 the action {"cell":4}, .* \(Not there.\) in the state/,
    ],
  ])('it says what is wrong with the moves (%#)', (listing, message) => {
    expect(() => ask({ game, moves: listing })).toThrow(message);
  });
});
