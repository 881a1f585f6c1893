import { expect, test } from 'vitest';
import { kalah } from '../../../../shared/games/kalah/game.js';
import { setup } from './table.js';

const rows = (first, second, rest = {}) => ({
  position: { pits: [first, second], stores: [0, 0], turn: 0, ...rest },
});

test('defaults are filled in, and filling them in again changes nothing', () => {
  const options = kalah.options.parse({ clock: { initialMs: 1000 } });
  expect(options).toEqual({
    pits: 6,
    stones: 6,
    capture: 'always',
    clock: { initialMs: 1000, incrementMs: 0 },
  });
  expect(kalah.options.parse(options)).toEqual(options);
});

test.each([
  [3, 1],
  [8, 12],
])('a board may have %i pits of %i', (pits, stones) => {
  const row = Array(pits).fill(stones);
  expect(setup({ pits, stones }).pits).toEqual([row, row]);
});

test('a position of 400 stones sets the board, its size and the side to move', () => {
  const options = rows([390, 0, 0, 0], [0, 0, 0, 1], { stores: [4, 5], turn: 1 });
  expect(kalah.options.parse(options).pits).toBe(4);
  expect(setup(options)).toMatchObject(options.position);
});

test.each([
  [{ pits: 2 }, /^pits: .*3/],
  [{ pits: 9 }, /^pits: .*8/],
  [{ pits: '6' }, /^pits: .*number/],
  [{ stones: 0 }, /^stones: .*1/],
  [{ stones: 13 }, /^stones: .*12/],
  [{ stones: 2.5 }, /^stones: .*int/],
  [{ capture: 'never' }, /^capture: .*always.*occupied/],
  [{ seeds: 4 }, /seeds/],
  [{ clock: { initialMs: 999 } }, /^clock.initialMs: .*1000/],
  [{ clock: { initialMs: 1000, incrementMs: -1 } }, /^clock.incrementMs: .*0/],
  [{ clock: { initialMs: 1000, delayMs: 5 } }, /^clock: .*delayMs/],
  [rows([1, 1, 1], [1, 1, 1, 1]), /same number of pits/],
  [rows([1, 1], [1, 1]), /^position.pits.0: .*3/],
  [rows([1, 1, 1], [0, 0, 0]), /both rows must hold stones/],
  [rows([1, -1, 1], [1, 1, 1]), /^position.pits.0.1: .*0/],
  [rows([1, 1, 1], [1, 1, 1], { stores: [395, 0] }), /at most 400 stones/],
  [rows([1, 1, 1], [1, 1, 1], { turn: 2 }), /^position.turn/],
  [{ pits: 4, ...rows([1, 1, 1], [1, 1, 1]) }, /^pits: must match/],
])('the options %j are refused with the cause', (options, cause) => {
  const [{ path, message }] = kalah.options.safeParse(options).error.issues;
  expect(`${path.join('.')}: ${message}`).toMatch(cause);
});

test.each([
  { type: 'sow' },
  { type: 'sow', pit: -1 },
  { type: 'sow', pit: 8 },
  { type: 'sow', pit: 0.5 },
  { type: 'undo' },
])('%j is no action', (action) => {
  expect(kalah.action.safeParse(action).success).toBe(false);
});
