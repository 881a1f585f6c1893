import { useOption } from './options.js';

/** The kinds of room whose listing a player chooses. A listed invitation is anyone's to accept. */
const LISTED_BY_DEFAULT = { solo: true, invitation: false };

export type ChosenListing = keyof typeof LISTED_BY_DEFAULT;

/** Whether this player wants the lobby to show their rooms of one game and kind. */
export function useListing(game: string, kind: ChosenListing): [boolean, (to: boolean) => void] {
  return useOption(`${game}.list-${kind}`, [true, false], LISTED_BY_DEFAULT[kind]);
}
