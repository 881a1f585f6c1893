import type { Item } from './items.js';
import type { Mode } from './modes.js';
import type { Power, Projectile } from './powers.js';

export const STAR_MS = 1000;
export const POINTS_PER_LIFE = 100;

export interface Mario {
  mode: Mode;
  power: Power | 'dead';
  /** Counts the life being played. Endless lives are `null`. */
  lives: number | null;
  /** How many of the lives still to come were found or won. They are played first. */
  gainedLives: number;
  points: number;
  star: boolean;
  starEndsAt: number | null;
  yoshi: boolean;
  reanimations: number;
}

export type MarioEvent =
  | { type: 'found'; item: Item }
  | { type: 'collected'; points: number }
  | { type: 'shot'; projectile: Projectile }
  | { type: 'hit'; lost: 'nothing' | 'yoshi' | 'power' | 'life' }
  | { type: 'fell' }
  | { type: 'star-ended' }
  | { type: 'lives-gained'; count: number }
  | { type: 'life-started'; power: Power }
  | { type: 'died' }
  | { type: 'revived' }
  | { type: 'reanimated' };

/** What every rule returns: Mario afterwards, and what happened to him. */
export interface Change {
  state: Mario;
  events: MarioEvent[];
}

export function change(state: Mario, ...events: MarioEvent[]): Change {
  return { state, events };
}

/** Puts an event before the change that it caused. */
export function causedBy(cause: MarioEvent, { state, events }: Change): Change {
  return change(state, cause, ...events);
}

export function isDead(mario: Mario): boolean {
  return mario.power === 'dead';
}
