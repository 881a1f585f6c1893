import { ITEMS, type Item } from './items.js';
import { gainLives, loseLife } from './lives.js';
import { POWERS } from './powers.js';
import {
  causedBy,
  change,
  isDead,
  POINTS_PER_LIFE,
  type Change,
  type Consequence,
  type Mario,
} from './state.js';

export { newMario } from './lives.js';

export type MarioEvent = { type: 'found'; item: Item } | Consequence;

export function find(mario: Mario, item: Item, now: number): Change<MarioEvent> {
  const rules = ITEMS[item];
  if (isDead(mario) && !rules.reachesTheDead) return change(mario);
  return causedBy({ type: 'found', item }, rules.effect(mario, now));
}

export function collect(mario: Mario, points: number): Change {
  if (isDead(mario)) return change(mario);
  const total = mario.points + points;
  const won = Math.floor(total / POINTS_PER_LIFE);
  const richer = gainLives({ ...mario, points: total % POINTS_PER_LIFE }, won);
  return causedBy({ type: 'collected', points }, richer);
}

/** Takes the first of these that he has: nothing under a star, Yoshi, a power, the life. */
export function hit(mario: Mario, now: number): Change {
  if (mario.power === 'dead') return change(mario);
  const { state, events } = endStar(mario, now);
  const { afterHit } = POWERS[mario.power];
  if (state.star) return change(state, { type: 'hit', lost: 'nothing' });
  if (state.yoshi) {
    return change({ ...state, yoshi: false }, ...events, { type: 'hit', lost: 'yoshi' });
  }
  if (afterHit) {
    return change({ ...state, power: afterHit }, ...events, { type: 'hit', lost: 'power' });
  }
  const death = loseLife(state);
  return change(death.state, ...events, { type: 'hit', lost: 'life' }, ...death.events);
}

export function shoot(mario: Mario): Change {
  const projectile = mario.power === 'dead' ? undefined : POWERS[mario.power].projectile;
  return projectile ? change(mario, { type: 'shot', projectile }) : change(mario);
}

/** Costs a life, the star and Yoshi, whatever he holds. */
export function fall(mario: Mario): Change {
  return isDead(mario) ? change(mario) : causedBy({ type: 'fell' }, loseLife(mario));
}

/** Ends the star if its time is up, and otherwise changes nothing. */
export function endStar(mario: Mario, now: number): Change {
  if (mario.starEndsAt === null || now < mario.starEndsAt) return change(mario);
  return change({ ...mario, star: false, starEndsAt: null }, { type: 'star-ended' });
}
