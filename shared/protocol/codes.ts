import { ParlourError } from './errors.js';

// What a room's code is. The server and the SDK both go by this file.

/** With no vowel and no Y, a code spells no word. */
export const CODE_LETTERS = 'BCDFGHJKLMNPQRSTVWXZ';
export const CODE_LENGTH = 6;

/** The code that someone has typed or pasted. It throws if that cannot be one. */
export function readCode(typed: string): string {
  const code = typed
    .normalize('NFKC')
    .replace(/[\p{White_Space}\p{Dash}\p{Default_Ignorable_Code_Point}]/gu, '')
    .toUpperCase();
  if (/^[A-Z]+$/.test(code) && code.length === CODE_LENGTH) return code;
  throw new ParlourError('NOT_FOUND', `That is not a code: a code has ${CODE_LENGTH} letters.`);
}
