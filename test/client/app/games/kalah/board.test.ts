import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sowingSteps, still } from '../../../../../client/app/games/kalah/board/frames.js';
import { layOut } from '../../../../../client/app/games/kalah/board/layout.js';
import { pile } from '../../../../../client/app/games/kalah/board/pile.js';
import { countStones, sow, startPosition } from '../../../../../shared/games/kalah/board.js';
import { moves } from '../../../../cases/kalah-moves.json';

test.each(moves)('no stone appears or vanishes in the frames of: $name', (move) => {
  const frames = sowingSteps(move.position, move.pit, move.capture).map(({ frame }) => frame);
  const total = ({ counts, hand }) => countStones(counts.flat()) + (hand?.stones ?? 0);
  expect(new Set(frames.map(total))).toEqual(new Set([total(still(move.position))]));
  expect(frames.at(-1)).toEqual(still(move.after));
  const { captured } = sow(move.position, move.pit, move.capture);
  expect(frames.some(({ taken }) => taken)).toBe(captured > 0);
});

test('the largest handful is sown within two seconds', () => {
  const position = startPosition(3, 1);
  position.pits[0][0] = 395;
  expect(countStones(sowingSteps(position, 0, 'always').map(({ ms }) => ms))).toBeLessThan(2000);
});

test.each([0, 1])('side %i, when near, sows left to right along the bottom', (near) => {
  const { bowl } = layOut(6, near, 700);
  const [first, last, store] = [0, 5, 6].map((pit) => bowl({ side: near, pit }));
  const opposite = bowl({ side: 1 - near, pit: 5 });
  expect(first.x).toBeLessThan(last.x);
  expect(last.x).toBeLessThan(store.x);
  expect(opposite.x).toBe(first.x);
  expect(opposite.y).toBeLessThan(first.y);
});

test('stones neither overlap nor leave their bowl', () => {
  const board = fc.tuple(fc.integer({ min: 3, max: 8 }), fc.integer({ min: 280, max: 1200 }));
  const stones = fc.oneof(fc.nat(20), fc.nat(400));
  const property = fc.property(board, stones, fc.boolean(), ([pits, width], count, inStore) => {
    const layout = layOut(pits, 0, width);
    const bowl = layout.bowl({ side: 0, pit: inStore ? pits : 0 });
    const { size, spots } = pile(count, bowl, layout.stoneSize);
    const outside = ({ x, y }) =>
      Math.abs(x) + size / 2 > bowl.width / 2 || Math.abs(y) + size / 2 > bowl.height / 2;
    const overlaps = (a) =>
      spots.some((b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < size * 0.999);
    expect(spots).toHaveLength(count);
    expect(spots.filter((spot) => outside(spot) || overlaps(spot))).toEqual([]);
  });
  fc.assert(property, { numRuns: 60 });
});
