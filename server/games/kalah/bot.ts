import type { Bot, BotLevel } from '../../../shared/index.js';
import { legalPits } from '../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../shared/games/kalah/game.js';
import { Engine } from './engine/engine.js';

/** A level looks `depth` turns ahead, and plays any move within `slack` stones of the best. */
const LEVELS: Record<BotLevel, { depth?: number; slack: number }> = {
  easy: { depth: 1, slack: 8 },
  medium: { depth: 3, slack: 2 },
  hard: { slack: 0 },
};

const DEFAULT_TIME_MS = 300;
/** The rest of the time goes to choosing among the moves that are good enough. */
const SEARCH_SHARE = 5 / 6;

const memory = new Uint8Array(8 * 2 ** 20);

export const bot: Bot<Kalah> = ({ view, level, timeMs = DEFAULT_TIME_MS }) => {
  const { depth, slack } = LEVELS[level];
  const start = performance.now();
  const deadline = start + timeMs * SEARCH_SHARE;
  const engine = new Engine(view.pits[0].length, view.capture, memory);
  const best = depth ? engine.deepen(view, depth, deadline) : engine.think(view, deadline);
  const goodEnough = { value: best.value - slack, depth: best.depth };
  const pit = engine.firstWorth(view, shuffled(legalPits(view)), goodEnough, start + timeMs);
  return { type: 'sow', pit: pit ?? best.pit };
};

function shuffled(pits: number[]): number[] {
  return pits
    .map((pit) => ({ pit, order: Math.random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ pit }) => pit);
}
