import { sow, startPosition } from '../../../dist/shared/games/kalah/board.js';

export const newGame = () => startPosition(6, 6);

/** Parlour's own rules, for every peer. A finished game starts again in place, which is free. */
export function play(position, seat, pit) {
  if (seat !== position.turn || !(position.pits[seat][pit] > 0)) return null;
  const sowing = sow(position, pit, 'always');
  return sowing.winner === null ? sowing.position : newGame();
}
