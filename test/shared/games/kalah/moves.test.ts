import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  countStones,
  legalPits,
  sow,
  startPosition,
} from '../../../../shared/games/kalah/board.js';
import { kalah } from '../../../../shared/games/kalah/game.js';
import { moves } from '../../../cases/kalah-moves.json';
import { games } from '../../../cases/kalah-perfect-games.json';
import { frozen } from '../../../support/frozen.js';
import { act, play, setup } from './table.js';

const position = (first, second, turn = 0) => ({ pits: [first, second], stores: [0, 0], turn });

describe('worked examples', () => {
  test.each(moves)('$name', ({ position, capture, pit, after }) => {
    expect(play(setup({ position, capture }), pit)).toMatchObject(after);
  });

  test.each(games)('the perfect game of $pits pits and $stones stones', (perfect) => {
    let state = setup({ pits: perfect.pits, stones: perfect.stones });
    for (const [turn, pits] of perfect.game.split('-').entries()) {
      for (const pit of pits) state = play(state, Number(pit), { seat: turn % 2 });
    }
    expect(kalah.finished(state)).toBe(true);
    expect(state.stores[0] - state.stores[1]).toBe(perfect.value);
  });
});

describe('a move', () => {
  test('that names a position is played only in that one', () => {
    const move = kalah.action.parse({ type: 'sow', pit: 1, ifPosition: startPosition(6, 6) });
    const playIn = (state) => kalah.act(state, move, { seat: 0, now: 0 });
    expect(playIn(play(setup(), 'offer-draw')).state.stores).toEqual([1, 0]);
    expect(playIn(play(setup(), 0))).toMatchObject({ refused: 'ILLEGAL_ACTION' });
  });

  test('is first made by seat 0, on six pits of six stones', () => {
    const row = [6, 6, 6, 6, 6, 6];
    expect(setup()).toMatchObject({ ...position(row, row), winner: null, capture: 'always' });
    expect(kalah.turn(setup())).toBe(0);
  });

  test.each([0, 1])('of side %i skips the other store but not the emptied pit', (mover) => {
    const { path } = sow(position([1, 9, 1], [1, 9, 1], mover), 1, 'always');
    const names = path.map(({ side, pit }) => `${side === mover ? 'own' : 'other'} ${pit}`);
    expect(names.join(', ')).toBe(
      'own 2, own 3, other 0, other 1, other 2, own 0, own 1, own 2, own 3',
    );
  });

  test('earns another any number of times', () => {
    let state = setup({ position: position([1, 3, 2, 1], [1, 1, 1, 1]) });
    for (const pit of [3, 2, 3, 1, 3]) state = play(state, pit, { seat: 0 });
    expect(state).toMatchObject({ turn: 0, stores: [5, 0], winner: null });
  });

  test.each([3, 4, 5, 6, 7, 8])('captures the facing pit on a board of %i', (size) => {
    const own = Array.from({ length: size }, (_, pit) => (pit === 1 ? 0 : 1));
    const other = own.map((_, pit) => 10 + pit);
    const { captured, position: after } = sow(position(own, other), 0, 'occupied');
    expect(captured).toBe(1 + other[size - 2]);
    expect(after.pits[1][size - 2]).toBe(0);
  });

  test('captures nothing after two laps, as the first one filled the pit', () => {
    expect(sow(position([14, 0, 0], [1, 1, 1]), 0, 'always').captured).toBe(0);
  });

  test('does not end the game by winning a majority', () => {
    const state = setup({ position: { ...position([1, 1, 1], [1, 1, 1]), stores: [60, 0] } });
    expect(kalah.finished(play(state, 2))).toBe(false);
  });

  test('reports what it did, and the end that it brought', () => {
    expect(act(setup(), 0).events).toEqual([
      { type: 'sow', seat: 0, pit: 0, captured: 0, again: true },
    ]);
    expect(act(setup({ position: position([1, 0, 0], [0, 4, 2]) }), 0).events).toEqual([
      { type: 'sow', seat: 0, pit: 0, captured: 5, again: false },
      { type: 'end', winner: 0, ending: 'board' },
    ]);
  });

  test.each([
    ['out of turn', 1, 1, 'NOT_YOUR_TURN', /opponent’s turn/],
    ['from an empty pit', 0, 0, 'ILLEGAL_ACTION', /empty/],
    ['from beyond the row', 0, 3, 'ILLEGAL_ACTION', /only 3 pits/],
  ])('is refused %s', (_, seat, pit, refused, message) => {
    const state = setup({ position: position([0, 1, 1], [1, 1, 1]) });
    expect(act(state, pit, { seat })).toEqual({ refused, message: expect.stringMatching(message) });
  });
});

describe('any game', () => {
  const row = (size) =>
    fc.array(fc.nat(25), { minLength: size, maxLength: size }).filter(countStones);
  const anyPosition = fc.integer({ min: 3, max: 8 }).chain((size) =>
    fc.oneof(
      fc.integer({ min: 1, max: 12 }).map((stones) => startPosition(size, stones)),
      fc.tuple(row(size), row(size), fc.nat(1)).map((parts) => position(...parts)),
    ),
  );
  const anyOptions = fc.record({
    position: anyPosition,
    capture: fc.constantFrom('always', 'occupied'),
    clock: fc.constantFrom(undefined, { initialMs: 60_000, incrementMs: 1000 }),
  });
  const total = ({ pits, stores }) => countStones([...pits.flat(), ...stores]);

  /** Calls `check` with each move of random games, which it plays to their end. */
  function forEveryMove(check) {
    const property = fc.property(anyOptions, fc.infiniteStream(fc.nat()), (options, choices) => {
      for (let state = setup(options); !kalah.finished(state);) {
        const pits = legalPits(state);
        const after = play(frozen(state), pits[choices.next().value % pits.length]);
        check(state, after);
        state = after;
      }
    });
    fc.assert(property, { numRuns: 60 });
  }

  test('conserves its stones', () => {
    forEveryMove((before, after) => expect(total(after)).toBe(total(before)));
  });

  test('ends, since each move fills a store or brings stones nearer to one', () => {
    const progress = ({ pits, stores }) =>
      countStones(stores) * 10_000 +
      countStones(pits.flatMap((side) => side.map((stones, pit) => stones * pit)));
    forEveryMove((before, after) => expect(progress(after)).toBeGreaterThan(progress(before)));
  });

  test('is won by the fuller store exactly when a row is empty', () => {
    forEveryMove((_, { pits, stores: [first, second], winner }) => {
      if (winner === null) return expect(pits.map(countStones)).not.toContain(0);
      expect(countStones(pits.flat())).toBe(0);
      expect(winner).toBe(first === second ? 'draw' : Number(second > first));
    });
  });

  test('never changes a state, and keeps each as plain JSON', () => {
    forEveryMove((before, after) => {
      act(before, 'resign');
      act(frozen(play(before, 'offer-draw')), 'decline-draw', { seat: 1 - before.turn });
      kalah.wake(before, 0);
      expect(JSON.parse(JSON.stringify(after))).toStrictEqual(after);
    });
  });
});
