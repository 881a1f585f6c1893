import type { Power } from './powers.js';

export interface ModeRules {
  name: string;
  summary: string;
  /** The power that each original life starts with, in the order of play. */
  lives: readonly [Power, ...Power[]];
  /** The power that a life starts with if it was found, or won with points. */
  gainedLife: Power;
  /** How many lives a found life gives. The default is 1. */
  livesPerFind?: number;
  /** Lives are not counted, and each starts like the first. */
  endless?: boolean;
  /** Losing the last life gives the original lives back. */
  reanimates?: boolean;
}

const table = {
  classic: {
    name: 'Classic',
    summary: 'Three lives. Each starts small.',
    lives: ['small', 'small', 'small'],
    gainedLife: 'small',
  },
  infinity: {
    name: 'Infinity',
    summary: 'Endless lives. Each starts small.',
    lives: ['small'],
    gainedLife: 'small',
    endless: true,
  },
  'big-world': {
    name: 'Big World',
    summary: 'Two lives. Each starts with a mushroom.',
    lives: ['mushroom', 'mushroom'],
    gainedLife: 'mushroom',
  },
  'tabula-rasa': {
    name: 'Tabula Rasa',
    summary: 'Three lives: small, then mushroom, then fire. A found life counts twice.',
    lives: ['small', 'mushroom', 'fire'],
    gainedLife: 'mushroom',
    livesPerFind: 2,
  },
  reanimation: {
    name: 'Reanimation',
    summary: 'Three lives, and three more each time they run out.',
    lives: ['small', 'small', 'small'],
    gainedLife: 'small',
    reanimates: true,
  },
} satisfies Record<string, ModeRules>;

export type Mode = keyof typeof table;

export const MODES: Record<Mode, ModeRules> = table;
export const MODE_IDS = Object.keys(table).filter((id): id is Mode => id in table);
