import type { MarioEvent } from '../../../../shared/games/mario/rules.js';
import type { Mario } from '../../../../shared/games/mario/state.js';
import { describeLives, describePoints, ITEM_NAMES, POWER_NAMES } from './names.js';

/** What happened in one update, in words. `mario` is how it left him. */
export function tell(events: MarioEvent[], mario: Mario): string {
  return events.map((event) => sentence(event, mario)).join(' ');
}

function sentence(event: MarioEvent, mario: Mario): string {
  switch (event.type) {
    case 'found':
      return event.item === 'yoshi'
        ? 'Found Yoshi.'
        : `Found ${withArticle(ITEM_NAMES[event.item].toLowerCase())}.`;
    case 'collected':
      return `Collected ${describePoints(event.points)}.`;
    case 'shot':
      return `Shot ${event.projectile}.`;
    case 'hit':
      return {
        nothing: 'Hit, but the star protected him.',
        yoshi: 'Hit, and Yoshi ran off.',
        power: `Hit, and became ${POWER_NAMES[mario.power].toLowerCase()} Mario.`,
        life: 'Hit, and lost a life.',
      }[event.lost];
    case 'fell':
      return 'Fell, and lost a life.';
    case 'star-ended':
      return 'The star faded.';
    case 'lives-gained':
      return `Gained ${describeLives(event.count)}.`;
    case 'life-started':
      return `Starts as ${POWER_NAMES[event.power].toLowerCase()} Mario with ${describeLives(mario.lives)}.`;
    case 'died':
      return 'Mario is dead.';
    case 'revived':
      return 'Mario is back!';
    case 'reanimated':
      return 'Reanimated!';
  }
}

function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
}
