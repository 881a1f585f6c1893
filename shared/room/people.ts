import type { Metadata, Seats, TakenSeat } from './document.js';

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

/** The seat that is theirs, even if they have left it. */
export function seatOwnedBy(metadata: Metadata, { owner, guest }: Person): number | null {
  const seat = metadata.seats.findIndex((taken) => taken?.owner === owner);
  if (seat >= 0) return seat;
  return guest ? seatOwnedBy(metadata, { owner: guest }) : null;
}

/** The seat from which they play. */
export function seatOf(metadata: Metadata, person: Person): number | null {
  const seat = seatOwnedBy(metadata, person);
  return seat === null || metadata.seats[seat]?.left ? null : seat;
}

export const isPlaying = (seat: Seats[number] | undefined): seat is TakenSeat =>
  Boolean(seat && !seat.left);

export const countPlayers = (seats: Seats): number => seats.filter(isPlaying).length;

/** The seats of the people who play, with their numbers. */
export const peopleIn = (seats: Seats): [number: number, seat: TakenSeat][] =>
  seats.flatMap((seat, number) => (isPlaying(seat) && seat.owner ? [[number, seat]] : []));

const is = ({ owner, guest }: Person, other: string): boolean => other === owner || other === guest;

/** Whether a host starts this room, though it may have yet to get one. */
export const isHosted = ({ minSeats, host }: Metadata): boolean =>
  minSeats !== undefined && host !== null;

export const isHost = ({ host }: Metadata, person: Person): boolean =>
  typeof host === 'string' && is(person, host);

export const isBanned = ({ banned = [] }: Metadata, person: Person): boolean =>
  banned.some((other) => is(person, other));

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
