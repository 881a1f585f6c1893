import type { Game } from '../../shared/game/game.js';
import { kalah } from '../../shared/games/kalah/game.js';
import { marioRun } from '../../shared/games/mario-run/game.js';
import { mario } from '../../shared/games/mario/game.js';
import { orchard } from '../../shared/games/orchard/game.js';
import type { Routes } from '../http/api.js';
import { analysisApi } from './kalah/analysis-api.js';
import { boardsApi } from './kalah/boards-api.js';
import { builtFile } from '../app/package.js';

export interface HostedGame {
  game: Game;
  /** An ES module whose export `bot` plays the game. */
  bot?: URL;
}

export const BUILT_IN_GAMES: (HostedGame & { routes?: Routes[] })[] = [
  { game: kalah, bot: builtFile('server/games/kalah/bot.js'), routes: [boardsApi, analysisApi] },
  { game: mario },
  { game: marioRun },
  { game: orchard },
];
