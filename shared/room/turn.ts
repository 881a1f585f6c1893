import type { Game } from '../game/game.js';
import { readState, seatsToMove } from '../game/referee.js';
import type { Snapshot } from './log.js';

/** The game, with rooms that say whose turn it is. A frame that does not know the rules needs that. */
export function tellingTurn(game: Game): Game {
  const telling = { ...game, tellsTurn: true };
  // For the members that a spread leaves out, such as `immutable`.
  Object.setPrototypeOf(telling, game);
  return telling;
}

/** All who may move, or `undefined` if the room does not say. */
export function turnIn({ game, document }: Snapshot): number[] | undefined {
  if (!game.turn || !('tellsTurn' in game)) return undefined;
  if (document.status !== 'playing') return [];
  const seats = seatsToMove(game, readState(game, document));
  return seats.filter((seat) => Number.isInteger(seat) && seat >= 0);
}
