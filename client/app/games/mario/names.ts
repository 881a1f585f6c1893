import type { Item } from '../../../../shared/games/mario/items.js';
import type { Mario } from '../../../../shared/games/mario/state.js';

export const ITEM_NAMES: Record<Item, string> = {
  mushroom: 'Mushroom',
  'fire-flower': 'Fire flower',
  'ice-flower': 'Ice flower',
  star: 'Star',
  yoshi: 'Yoshi',
  life: 'Life',
};

export const POWER_NAMES: Record<Mario['power'], string> = {
  small: 'Small',
  mushroom: 'Mushroom',
  fire: 'Fire',
  ice: 'Ice',
  dead: 'Dead',
};

export function describeLives(lives: number | null): string {
  return lives === 1 ? '1 life' : `${lives ?? 'endless'} lives`;
}

export function describePoints(points: number): string {
  return points === 1 ? '1 point' : `${points} points`;
}

export function describeMario({ power, yoshi, star }: Mario): string {
  return `${POWER_NAMES[power]} Mario${yoshi ? ' on Yoshi' : ''}${star ? ' with a star' : ''}`;
}
