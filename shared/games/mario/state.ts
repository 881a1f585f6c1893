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

/** What can happen to Mario, besides finding an item. */
export type Consequence =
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
export interface Change<Event = Consequence> {
  state: Mario;
  events: Event[];
}

export function change(state: Mario, ...events: Consequence[]): Change {
  return { state, events };
}

/** Puts an event before the change that it caused. */
export function causedBy<const Cause>(
  cause: Cause,
  { state, events }: Change,
): Change<Cause | Consequence> {
  return { state, events: [cause, ...events] };
}

export function isDead(mario: Mario): boolean {
  return mario.power === 'dead';
}
