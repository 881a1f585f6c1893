import { expect, test } from 'vitest';
import {
  castOf,
  clockInWords,
  resultInWords,
} from '../../../../../client/app/games/kalah/words.js';

test.each([
  [0, '0:00.0'],
  [1, '0:00.1'],
  [9900, '0:09.9'],
  [9901, '0:10'],
  [59_001, '1:00'],
  [3_599_000, '59:59'],
  [3_661_000, '1:01:01'],
  [50 * 3_600_000, '2 d 2 h'],
])('%i ms on a clock read %s', (ms, text) => {
  expect(clockInWords(ms)).toBe(text);
});

test.each([
  [1, 'board', 'You won', '40 to 32'],
  [0, 'resignation', 'Ann won', 'You resigned'],
  [1, 'time', 'You won', 'Ann ran out of time'],
  [1, 'abandonment', 'You won', 'Ann did not move for ten minutes'],
  ['draw', 'agreement', 'A draw', 'By agreement'],
])('the winner %s by %s is told as "%s"', (winner, ending, title, reason) => {
  const cast = { names: ['Ann', 'Bob'], you: 1 };
  expect(resultInWords(cast, { winner, ending, stores: [32, 40] })).toEqual({ title, reason });
});

test('a right-to-left name is isolated from the words around it', () => {
  const room = { seats: [{ name: 'Zoë' }, { name: 'נועה' }], seat: null, snapshot: {} };
  expect(castOf(room).names).toEqual(['Zoë', '\u2068נועה\u2069']);
});
