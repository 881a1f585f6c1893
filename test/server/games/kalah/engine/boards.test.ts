import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Boards, ROOT } from '../../../../../server/games/kalah/engine/boards.js';
import { legalPits, sow } from '../../../../../shared/games/kalah/board.js';
import { anyCapture, anyPosition, inPlay, margin } from '../positions.js';

test.each([12, 60, 400])('every move follows the rules, with up to %i stones', (most) => {
  const property = fc.property(anyPosition(most), anyCapture, (before, capture) => {
    const boards = new Boards(before.pits[0].length, capture);
    boards.setRoot(before);
    for (const pit of legalPits(before)) {
      const { position, again, winner } = sow(before, pit, capture);
      const next = boards.sow(ROOT, pit);
      expect([boards.gain(next), boards.again(next), boards.inPlay(next)]).toEqual([
        margin(position, before.turn) - margin(before, before.turn),
        again,
        inPlay(position),
      ]);
      if (winner !== null) continue;
      const cells = [...position.pits[position.turn], ...position.pits[1 - position.turn]];
      expect(cells.map((_, cell) => boards.stones(next, cell))).toEqual(cells);
    }
  });
  fc.assert(property, { numRuns: 1000 });
});
