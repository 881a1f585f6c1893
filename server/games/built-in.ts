import { kalah, mario, marioRace, marioRun, orchard, type Game } from '../../shared/index.js';
import { builtFile } from '../app/package.js';
import type { GameRoutes } from '../app/parlour.js';
import { kalahRoutes } from './kalah/routes.js';

export interface HostedGame {
  game: Game;
  /** An ES module whose export `bot` plays the game. */
  bot?: URL;
  /** A folder whose `index.js` exports `mount`, which draws the game in Parlour's page. */
  page?: URL;
  /** A Fastify plugin with the game's own routes. */
  routes?: GameRoutes;
}

export const BUILT_IN_GAMES: HostedGame[] = [
  {
    game: kalah,
    bot: builtFile('server/games/kalah/bot.js'),
    routes: kalahRoutes(builtFile('server/games/kalah/analysis-worker.js')),
  },
  { game: mario },
  { game: marioRun },
  { game: marioRace },
  { game: orchard },
];
