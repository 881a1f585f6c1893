import type { Bot, BotLevel } from '../../shared/game.js';
import { legalPits } from '../../shared/kalah/board.js';
import type { Kalah } from '../../shared/kalah/game.js';
import { MAX_DEPTH } from './engine/boards.js';
import { Engine } from './engine/engine.js';
import { Table } from './engine/table.js';

/** A level looks `depth` moves ahead, and plays any move within `slack` stones of the best. */
const LEVELS: Record<BotLevel, { depth: number; slack: number }> = {
  easy: { depth: 1, slack: 3 },
  medium: { depth: 4, slack: 0 },
  hard: { depth: MAX_DEPTH, slack: 0 },
};

const THINK_MS = 250;
const CHOOSE_MS = 50;

const table = new Table(8);

export const bot: Bot<Kalah> = ({ view, level }) => {
  const { depth, slack } = LEVELS[level];
  const engine = new Engine(view.pits[0].length, view.capture, table);
  engine.allow(THINK_MS);
  const best = engine.deepen(view, depth);
  engine.allow(CHOOSE_MS);
  const pit = engine.firstToReach(view, shuffled(legalPits(view)), best.value - slack, best.depth);
  return { type: 'sow', pit: pit ?? best.pit };
};

function shuffled(pits: number[]): number[] {
  return pits
    .map((pit) => ({ pit, order: Math.random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ pit }) => pit);
}
