import type { Metadata } from './document.js';

/** Enough for a class, and few enough to store with each change of a seat. */
const MAX_REMEMBERED = 50;

/** Someone who asks something of a room. */
export interface Person {
  /** What their seats are kept under: a user's id, or else the hash of their token, if any. */
  readonly owner: string | null;
  /** The hash of a user's token, under which they may have sat down before they logged in. */
  readonly guest?: string | null;
}

export const ANONYMOUS: Person = { owner: null };

/** No hash has a quotation mark, so no token can stand for a user. And any database holds JSON. */
export const ownerOfUser = (id: string): string => JSON.stringify(id);

const parseId: (json: string) => string = JSON.parse;

export const userIdOf = (owner?: string): string | null =>
  owner?.startsWith('"') ? parseId(owner) : null;

/** The users' ids by seat. */
export const usersOf = ({ seats }: Metadata): (string | null)[] =>
  seats.map((seat) => userIdOf(seat?.owner));

export function seatOf(metadata: Metadata, { owner, guest }: Person): number | null {
  const seat = metadata.seats.findIndex((taken) => taken?.owner === owner);
  if (seat >= 0) return seat;
  return guest ? seatOf(metadata, { owner: guest }) : null;
}

/** The room's members with this person among them, or `undefined` if that changes nothing. */
export function withMember(
  { members = [] }: Partial<Metadata>,
  { owner }: Person,
): string[] | undefined {
  const isNew = owner !== null && members.length < MAX_REMEMBERED && !members.includes(owner);
  return isNew ? [...members, owner] : undefined;
}

export function withWithdrawn(
  { withdrawn = [] }: Metadata,
  ...owners: (string | undefined)[]
): string[] {
  const all = [...withdrawn, ...owners].filter((owner) => owner !== undefined);
  return [...new Set(all)].slice(-MAX_REMEMBERED);
}
