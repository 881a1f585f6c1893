import { gainLives } from './lives.js';
import { MODES } from './modes.js';
import { change, STAR_MS, type Change, type Mario } from './state.js';

export interface ItemRules {
  effect(mario: Mario, now: number): Change;
  /** A dead Mario ignores every item without this. */
  reachesTheDead?: boolean;
}

const table = {
  mushroom: {
    effect: (mario) => change(mario.power === 'small' ? { ...mario, power: 'mushroom' } : mario),
  },
  'fire-flower': { effect: (mario) => change({ ...mario, power: 'fire' }) },
  'ice-flower': { effect: (mario) => change({ ...mario, power: 'ice' }) },
  star: { effect: (mario, now) => change({ ...mario, star: true, starEndsAt: now + STAR_MS }) },
  yoshi: { effect: (mario) => change({ ...mario, yoshi: true }) },
  life: {
    effect: (mario) => gainLives(mario, MODES[mario.mode].livesPerFind ?? 1),
    reachesTheDead: true,
  },
} satisfies Record<string, ItemRules>;

export type Item = keyof typeof table;

export const ITEMS: Record<Item, ItemRules> = table;
export const ITEM_IDS = Object.keys(table).filter((id): id is Item => id in table);
