import type { BotLevel } from '../../../shared/index.js';

export const LEVELS: [level: BotLevel, label: string][] = [
  ['easy', 'Easy'],
  ['medium', 'Medium'],
  ['hard', 'Hard'],
];
