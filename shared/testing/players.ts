import type { Game } from '../game/game.js';
import { countMinSeats, countSeats } from '../game/referee.js';

/** The numbers of players that a game can start with, fewest first, or only the one `asked` for. */
export function playerCounts(game: Game, options: unknown, asked?: number): [number, ...number[]] {
  const most = countSeats(game, options);
  const least = countMinSeats(game, options) ?? most;
  if (asked === undefined) {
    return [least, ...Array.from({ length: most - least }, (_, n) => least + 1 + n)];
  }
  if (Number.isInteger(asked) && asked >= least && asked <= most) return [asked];
  const range = least === most ? most : `${least} to ${most}`;
  throw new RangeError(`"players" is ${asked}, but ${game.id} starts with ${range}.`);
}
