import { MAX_NAME_LENGTH } from './limits.js';
import { cutText, graphemesOf } from './text.js';

// What a player's name is. The server and the page both go by this file.

/** A letter can carry any number of accents. This leaves room for the longest emoji throughout. */
const MAX_UTF16_LENGTH = MAX_NAME_LENGTH * 15;

/** Besides what Unicode calls ignorable: blanks of Braille, music and old scripts, and anchors. */
const INVISIBLE =
  /^[\p{Default_Ignorable_Code_Point}\u{16FE4}\u2800\u{1D159}\u{13441}\u{13442}\uFFF9-\uFFFC]*$/u;

const isVisible = (text: string): boolean => !INVISIBLE.test(text);

/** The visible words, one space apart and each as it is. A name with none is empty. */
export const tidyName = (typed: string): string =>
  typed
    .trim()
    .split(/\p{White_Space}/u)
    .filter(isVisible)
    .join(' ')
    .trim();

/** As much of a name as is allowed, with room for `spare` more letters. */
export function cutName(name: string, spare = 0): string {
  const graphemes = graphemesOf(cutText(name, MAX_UTF16_LENGTH - spare));
  return graphemes.slice(0, MAX_NAME_LENGTH - spare).join('');
}

/** A name from the site's own records, which nobody could be asked to mend. */
export const fitName = (name: string): string | undefined =>
  tidyName(cutName(tidyName(tidyName(name).replace(/[\p{Cc}\p{Cs}]/gu, '')))) || undefined;

/** The rule that a tidy name breaks, if any. */
export function brokenNameRule(name: string): string | null {
  if (/[\p{Cc}\p{Cs}]/u.test(name)) return 'no control characters';
  const allowed = cutName(name);
  if (allowed === name) return null;
  return graphemesOf(allowed).length === MAX_NAME_LENGTH
    ? `at most ${MAX_NAME_LENGTH} characters`
    : `at most ${MAX_UTF16_LENGTH} UTF-16 units, accents included`;
}

/** The first character that can be seen. */
export const initialOf = (name: string): string | undefined =>
  graphemesOf(tidyName(name)).find(isVisible);
