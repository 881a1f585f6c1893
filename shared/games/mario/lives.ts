import { MODES, type Mode } from './modes.js';
import type { Power } from './powers.js';
import { causedBy, change, isDead, type Change, type Mario } from './state.js';

export function newMario(mode: Mode): Mario {
  const { lives, endless } = MODES[mode];
  return {
    mode,
    power: lives[0],
    lives: endless ? null : lives.length,
    gainedLives: 0,
    points: 0,
    star: false,
    starEndsAt: null,
    yoshi: false,
    reanimations: 0,
  };
}

/** A dead Mario starts the first of these lives at once. */
export function gainLives(mario: Mario, count: number): Change {
  if (mario.lives === null || count === 0) return change(mario);
  const richer = { ...mario, lives: mario.lives + count, gainedLives: mario.gainedLives + count };
  const revival = isDead(mario) ? causedBy({ type: 'revived' }, startLife(richer)) : change(richer);
  return causedBy({ type: 'lives-gained', count }, revival);
}

export function loseLife(mario: Mario): Change {
  const lives = mario.lives === null ? null : mario.lives - 1;
  const bare: Mario = { ...mario, lives, star: false, starEndsAt: null, yoshi: false };
  if (lives !== 0) return startLife(bare);
  if (!MODES[mario.mode].reanimates) {
    return change({ ...bare, power: 'dead', points: 0 }, { type: 'died' });
  }
  const reanimated = { ...newMario(mario.mode), reanimations: mario.reanimations + 1 };
  return causedBy({ type: 'reanimated' }, startLife(reanimated));
}

/** Starts the next life, which `lives` already counts. */
function startLife(mario: Mario): Change {
  const power = nextPower(mario);
  const gainedLives = Math.max(0, mario.gainedLives - 1);
  return change({ ...mario, power, gainedLives }, { type: 'life-started', power });
}

function nextPower({ mode, lives, gainedLives }: Mario): Power {
  const { lives: originals, gainedLife } = MODES[mode];
  if (gainedLives > 0) return gainedLife;
  return originals.at(-(lives ?? originals.length)) ?? originals[0];
}
