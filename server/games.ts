import type { Game } from '../shared/game.js';
import { kalah } from '../shared/kalah/game.js';
import { marioRun } from '../shared/mario-run/game.js';
import { mario } from '../shared/mario/game.js';
import { orchard } from '../shared/orchard/game.js';
import type { Routes } from './http/api.js';
import { analysisApi } from './kalah/analysis-api.js';
import { boardsApi } from './kalah/boards-api.js';
import { builtFile } from './package.js';

export interface HostedGame {
  game: Game;
  /** An ES module whose export `bot` plays the game. */
  bot?: URL;
}

export const BUILT_IN_GAMES: (HostedGame & { routes?: Routes[] })[] = [
  { game: kalah, bot: builtFile('server/kalah/bot.js'), routes: [boardsApi, analysisApi] },
  { game: mario },
  { game: marioRun },
  { game: orchard },
];
