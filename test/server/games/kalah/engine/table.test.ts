import { expect, test } from 'vitest';
import { Boards, ROOT } from '../../../../../server/games/kalah/engine/boards.js';
import { Keys } from '../../../../../server/games/kalah/engine/keys.js';
import { MISSING, Table, TO_THE_END } from '../../../../../server/games/kalah/engine/table.js';
import { startPosition } from '../../../../../shared/games/kalah/board.js';

function* fillings(cells, most) {
  if (cells === 0) yield [];
  else {
    for (let stones = 0; stones <= most; stones++) {
      for (const rest of fillings(cells - 1, most - stones)) yield [stones, ...rest];
    }
  }
}

function keysFor(pits) {
  const boards = new Boards(pits, 'always');
  const keys = new Keys(boards);
  return (cells) => {
    boards.setRoot({ pits: [cells.slice(0, pits), cells.slice(pits)], turn: 0 });
    keys.compute(ROOT);
    return keys.values[ROOT];
  };
}

test.each([
  [3, 12],
  [8, 4],
])('the boards of %i pits and up to %i stones are numbered 1, 2, 3…', (pits, most) => {
  const keys = [...fillings(2 * pits, most)].map(keysFor(pits)).sort((a, b) => a - b);
  expect(keys).toEqual(keys.map((_, index) => index + 1));
});

test.each([3, 4, 5, 6, 7, 8])('a key for %i pits is the true count, or else negative', (pits) => {
  const keyOf = keysFor(pits);
  let boardsSoFar = 1n;
  for (let stones = 1; stones <= 400; stones++) {
    boardsSoFar = (boardsSoFar * BigInt(stones + 2 * pits)) / BigInt(stones);
    // Of all the boards with this many stones, this one comes last.
    const key = keyOf([stones, ...Array(2 * pits - 1).fill(0)]);
    if (key > 0 || boardsSoFar < 2 ** 48) expect(BigInt(key)).toBe(boardsSoFar);
    else expect(key).toBeLessThan(0);
  }
});

test.each([
  { pits: 6, stones: 6, proven: true },
  { pits: 8, stones: 12, proven: false },
])('a proof about kalah($pits,$stones) is kept as one: $proven', ({ pits, stones, proven }) => {
  const boards = new Boards(pits, 'always');
  const table = new Table(boards, new Uint8Array(64));
  boards.setRoot(startPosition(pits, stones));
  expect(table.lookUp(ROOT)).toBe(MISSING);
  table.saveLower(ROOT, -2, TO_THE_END, 1, 3);
  table.saveUpper(ROOT, 4, TO_THE_END, 1);

  const entry = table.lookUp(ROOT);
  expect([table.lower(entry), table.upper(entry), table.pit(entry)]).toEqual([-2, 4, 3]);
  expect(table.lowerDepth(entry) === TO_THE_END).toBe(proven);
  expect(table.upperDepth(entry) === TO_THE_END).toBe(proven);
});
