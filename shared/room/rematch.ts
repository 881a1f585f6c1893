import { countSeats, readState } from '../game/referee.js';
import { ParlourError } from '../protocol/errors.js';
import { isGone, type Circumstances, type Draft } from './commands.js';
import { createRoom, UNMARKED } from './create.js';
import type { Metadata, RoomDocument, Seats } from './document.js';
import { leads } from './hosting.js';
import type { Snapshot } from './log.js';
import { isHost, isPlaying, peopleIn, seatOf, withMember, type Person } from './people.js';

/** The request that settles it also creates the next room. */
export function askRematch(room: Snapshot, asker: Person, world: Circumstances): Draft | null {
  const { game, document } = room;
  const own = seatWithASay(document, asker);
  if (document.reserved) {
    throw new ParlourError('ILLEGAL_ACTION', 'A room with reserved seats has no rematch.');
  }
  if (document.next !== undefined) return null;
  if (document.gathering ?? document.seats.includes(null)) {
    throw new ParlourError('NOT_STARTED', 'The game has not started.');
  }
  const repeated = own !== null && document.seats[own]?.rematch;
  if (!repeated && document.status === 'playing' && !game.canRematch?.(readState(game, document))) {
    throw new ParlourError('ILLEGAL_ACTION', 'A rematch can be asked for once the game is over.');
  }

  const seats: Seats = document.seats.map((seat, number) =>
    seat && number === own ? { ...seat, rematch: true } : seat,
  );
  const stays = (number: number): boolean => number === own || !isGone(world.attendance, number);
  if (leads(document, asker, world.attendance) || isAgreed({ ...document, seats }, stays)) {
    const members = own === null ? withMember({}, asker) : undefined;
    return settle(room, { seats, members, stays }, world);
  }
  return repeated ? null : { kind: 'rematch', changes: { seats } };
}

/** Everyone has to ask. In a room with `minSeats`, that is everyone who `stays`. */
export function isAgreed(metadata: Metadata, stays: (seat: number) => boolean): boolean {
  const { seats, minSeats, host } = metadata;
  const asked = peopleIn(seats).filter(([number]) => minSeats === undefined || stays(number));
  if (asked.some(([, { rematch }]) => !rematch)) return false;
  // With no host to wait for, the next room has to start at once.
  return host !== null || carriedOver(seats, stays).length >= (minSeats ?? 0);
}

interface Terms extends Pick<Metadata, 'seats' | 'members'> {
  stays: (seat: number) => boolean;
}

/** Creates the next room, and leaves these `seats` in the old one. */
export function settle(room: Snapshot, terms: Terms, world: Circumstances): Draft {
  const { game, header, document } = room;
  const { options, listed, open, collection, creator } = header;
  const { code, minSeats } = document;
  const lineup = minSeats === undefined ? rotated(terms) : regrouped(room, terms, world.now);
  const inherited = { game, options, listed, open, collection, creator };
  const successor = createRoom({ ...inherited, ...UNMARKED, metadata: { ...lineup, code } }, world);
  const changes = { seats: terms.seats, next: successor.room.header.id };
  return { kind: 'rematch', changes, successor };
}

/** Everyone moves one seat along. */
const rotated = ({ seats, members }: Terms): Metadata => ({
  seats: [...seats.slice(1), ...seats.slice(0, 1)].map(
    (seat) => seat && { ...seat, rematch: undefined, since: undefined },
  ),
  members,
});

/** The host and the bans carry over, and so do the seats of the bots and of those who stay. */
function regrouped({ game, header, document }: Snapshot, terms: Terms, now: number): Metadata {
  const { minSeats, host, banned } = document;
  const kept = carriedOver(terms.seats, terms.stays).map(({ name, owner, bot, host }) =>
    owner ? { name, owner, host, seenAt: now } : { name, bot },
  );
  const length = countSeats(game, JSON.parse(header.options));
  const seats = Array.from({ length }, (_, number) => kept[number] ?? null);
  return { seats, minSeats, host, banned, members: host ? [host] : terms.members };
}

const carriedOver = (seats: Seats, stays: Terms['stays']): NonNullable<Seats[number]>[] =>
  seats.flatMap((seat, number) => (isPlaying(seat) && (!seat.owner || stays(number)) ? seat : []));

/** Withdraws one's own request, and turns down the others'. */
export function declineRematch({ document }: Snapshot, person: Person): Draft | null {
  seatWithASay(document, person);
  if (document.next !== undefined || !document.seats.some((seat) => seat?.rematch)) return null;
  const seats = document.seats.map((seat) => seat && { ...seat, rematch: undefined });
  return { kind: 'rematch', changes: { seats } };
}

/** Where no person has a seat or hosts, anyone has a say. */
function seatWithASay(document: RoomDocument, person: Person): number | null {
  const own = seatOf(document, person);
  const nobodys = !document.host && document.seats.every((seat) => seat?.bot && !seat.owner);
  if (own !== null || nobodys || isHost(document, person)) return own;
  throw new ParlourError('NOT_SEATED', 'Only the players have a say in a rematch.');
}
