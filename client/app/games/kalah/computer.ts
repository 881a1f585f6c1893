import type { BotLevel } from '../../../../shared/game/game.js';

export const LEVELS: [level: BotLevel, label: string][] = [
  ['easy', 'Easy'],
  ['medium', 'Medium'],
  ['hard', 'Hard'],
];
