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

const THINK_MS = 250;
const CHOOSE_MS = 50;

const memory = new Uint8Array(8 * 2 ** 20);

export const bot: Bot<Kalah> = ({ view, level }) => {
  const { depth, slack } = LEVELS[level];
  const deadline = performance.now() + THINK_MS;
  const engine = new Engine(view.pits[0].length, view.capture, memory);
  const best = depth ? engine.deepen(view, depth, deadline) : engine.think(view, deadline);
  const goodEnough = { value: best.value - slack, depth: best.depth };
  const pit = engine.firstWorth(view, shuffled(legalPits(view)), goodEnough, deadline + CHOOSE_MS);
  return { type: 'sow', pit: pit ?? best.pit };
};

function shuffled(pits: number[]): number[] {
  return pits
    .map((pit) => ({ pit, order: Math.random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ pit }) => pit);
}
