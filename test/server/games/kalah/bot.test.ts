import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bot } from '../../../../server/games/kalah/bot.js';
import { legalPits, startPosition } from '../../../../shared/games/kalah/board.js';
import { anyCapture, anyPosition, bruteForce, playLine } from './positions.js';

const choose = (level, position, capture = 'always') =>
  bot({ view: { ...position, capture }, seat: position.turn, level }).pit;

test.each([
  ['easy', 100],
  ['medium', 50],
  ['hard', 6],
])('%s plays a legal move on any board', (level, numRuns) => {
  const property = fc.property(anyPosition(400), anyCapture, (position, capture) => {
    expect(legalPits(position)).toContain(choose(level, position, capture));
  });
  fc.assert(property, { numRuns });
});

test('hard plays an endgame perfectly', () => {
  // With the clock stopped, a busy machine cannot cut the search short.
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const property = fc.property(anyPosition(8), anyCapture, (position, capture) => {
    const solve = bruteForce(capture);
    const after = playLine(position, [choose('hard', position, capture)], capture);
    expect(solve(after)).toBe(solve(position));
  });
  fc.assert(property, { numRuns: 60 });
});

test.each([10, 100, undefined])('hard thinks for as long as a timeMs of %s allows', (timeMs) => {
  // Each look at this clock takes a millisecond, so the machine's speed plays no part.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now++);
  onTestFinished(() => clock.mockRestore());
  const position = startPosition(6, 6);
  const { pit } = bot({ view: { ...position, capture: 'always' }, seat: 0, level: 'hard', timeMs });
  const allowedMs = timeMs ?? 300;
  expect(now).toBeGreaterThan(allowedMs / 2);
  expect(now).toBeLessThan(allowedMs + 5);
  expect(legalPits(position)).toContain(pit);
});

test.each(['easy', 'medium'])('%s varies its play', (level) => {
  const game = () => {
    let position = startPosition(6, 4);
    while (legalPits(position).length > 0)
      position = playLine(position, [choose(level, position)], 'always');
    return String(position.stores);
  };
  expect(new Set(Array.from({ length: 12 }, game)).size).toBeGreaterThan(1);
});
