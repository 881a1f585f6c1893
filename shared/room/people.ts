import type { Metadata } from './document.js';

/** Enough for a class, and few enough to store with each change of a seat. */
const MAX_REMEMBERED = 50;

/** Someone who asks something of a room. */
export interface Person {
  /** What their seats are kept under: the hash of their token, if they have one. */
  readonly owner: string | null;
}

export const ANONYMOUS: Person = { owner: null };

export function seatOf({ seats }: Metadata, { owner }: Person): number | null {
  const seat = seats.findIndex((taken) => taken?.owner === owner);
  return seat < 0 ? null : seat;
}

/** The room's members with this person among them, or `undefined` if that changes nothing. */
export function withMember(
  { members = [] }: Partial<Metadata>,
  { owner }: Person,
): string[] | undefined {
  const isNew = owner !== null && members.length < MAX_REMEMBERED && !members.includes(owner);
  return isNew ? [...members, owner] : undefined;
}

export const withWithdrawn = ({ withdrawn = [] }: Metadata, owner: string): string[] =>
  [...withdrawn.filter((other) => other !== owner), owner].slice(-MAX_REMEMBERED);
