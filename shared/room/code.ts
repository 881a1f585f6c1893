import { Random } from '../game/random.js';

/** With no vowel and no Y, a code spells no word. */
const LETTERS = 'BCDFGHJKLMNPQRSTVWXZ'.split('');
const LENGTH = 6;

/** A code leads to its room for this long after the room's last entry. */
export const CODE_LIFE_MS = 24 * 3_600_000;

export function drawCode(seed: string): string {
  const random = new Random(seed);
  return Array.from({ length: LENGTH }, () => random.pick(LETTERS)).join('');
}

/** The code that someone has typed or pasted, or `null` if it cannot be one. */
export function readCode(typed: string): string | null {
  const code = typed
    .normalize('NFKC')
    .replace(/[\p{White_Space}\p{Dash}\p{Default_Ignorable_Code_Point}]/gu, '')
    .toUpperCase();
  return /^[A-Z]+$/.test(code) && code.length === LENGTH ? code : null;
}
