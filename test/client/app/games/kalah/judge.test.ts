import { expect, test } from 'vitest';
import { evaluate, judge } from '../../../../../client/app/games/kalah/review/judge.js';
import { startPosition } from '../../../../../shared/games/kalah/board.js';

/** Judges pit 1 where pit 0 is best, given the mover's margin before and after it. */
function verdict(seat, before, after, { exact = false, pit = 1 } = {}) {
  const worth = (turn, value) =>
    evaluate({ ...startPosition(6, 6), turn }, { value, exact, pit: 0, line: [0] });
  return judge({ seat, pit }, worth(seat, before), worth(1 - seat, -after));
}

test.each([
  [0, -2, false, undefined],
  [0, -4, false, 'mistake'],
  [0, -8, false, 'blunder'],
  [40, 28, false, undefined],
  [-4, 6, false, undefined],
  [2, 0, false, undefined],
  [2, 0, true, 'mistake'],
  [0, -2, true, 'mistake'],
  [2, -2, true, 'blunder'],
])('going from %i to %i (proven: %s) is marked %s', (before, after, exact, word) => {
  for (const seat of [0, 1]) {
    const expected = word && expect.objectContaining({ word, cost: before - after });
    expect(verdict(seat, before, after, { exact })).toEqual(expected);
  }
});

test('the best move is never a mistake', () => {
  expect(verdict(0, 10, -10, { pit: 0 })).toBeUndefined();
});

test('a final position is worth the difference of its stores', () => {
  const final = { ...startPosition(6, 0), stores: [30, 42], turn: 1 };
  expect(evaluate(final)).toMatchObject({ margin: -12, exact: true, best: undefined });
});
