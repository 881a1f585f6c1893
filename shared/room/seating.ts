import { ParlourError } from '../protocol/errors.js';
import type { Circumstances, Draft, Remove, Sit } from './commands.js';
import { setUp } from './create.js';
import type { RoomDocument } from './document.js';
import type { Snapshot } from './log.js';
import { seatOf, withWithdrawn, type Person } from './people.js';

/** The second half of a log is kept for the game itself. */
export const isHalfFull = ({ head }: Snapshot, maxLogBytes: number): boolean =>
  head.logBytes >= maxLogBytes / 2;

/** Takes the lowest free seat, or renames the owner's. The last to sit down starts the game. */
export function sit(room: Snapshot, command: Sit, world: Circumstances): Draft | null {
  const { owner, name, returning } = command;
  const { seats, status, withdrawn } = room.document;
  if (room.header.open) return null;
  if (owner === null) {
    throw new ParlourError('NOT_SEATED', 'To take a seat, connect with auth: { token }.');
  }
  const own = seatOf(room.document, command);
  if (own !== null)
    return isHalfFull(room, world.maxLogBytes) ? null : rename(room.document, own, { owner, name });
  if (returning || takesNoNewSeat(room.document, command)) return null;

  const free = seats.indexOf(null);
  if (free < 0 || status !== 'waiting') {
    throw new ParlourError('ROOM_FULL', 'This room has no free seat, but you can watch.');
  }
  const seat = { name: name ?? `Player ${free + 1}`, owner, since: room.head.seq + 1 };
  const changes = {
    seats: seats.with(free, seat),
    withdrawn: withdrawn?.filter((other) => other !== owner),
  };
  return changes.seats.includes(null)
    ? { kind: 'sit', changes }
    : { kind: 'start', changes, step: setUp(room, changes.seats, world) };
}

/**
 * A client that joins again by itself gets another seat only if the server has freed its last. It
 * gets none if its player gave that up, or still has it under a login that this client has lost.
 */
export function takesNoNewSeat(
  { seats, withdrawn }: RoomDocument,
  { owner, had }: Pick<Sit, 'owner' | 'had'>,
): boolean {
  if (!had || owner === null) return false;
  const seat = seats[had.seat];
  return Boolean(withdrawn?.includes(owner) || (seat && (seat.since ?? 0) <= had.seq));
}

/** A guest's seat passes to the user that they have logged in as, until it has a result. */
function rename(
  document: RoomDocument,
  own: number,
  wanted: { owner: string; name?: string },
): Draft | null {
  const seat = document.seats[own];
  if (!seat) return null;
  const name = wanted.name ?? seat.name;
  const owner = document.status === 'finished' ? seat.owner : wanted.owner;
  const seats = document.seats.with(own, { ...seat, name, owner });
  if (owner === seat.owner)
    return name === seat.name ? null : { kind: 'rename', changes: { seats } };
  return { kind: 'rename', changes: { seats, withdrawn: withWithdrawn(document, seat.owner) } };
}

/** Frees a seat in a waiting room, unless another of its owner's tabs is using it. */
export function leave({ document }: Snapshot, person: Person, world: Circumstances): Draft | null {
  const own = seatOf(document, person);
  if (own === null || document.status !== 'waiting' || world.isOnline(own)) return null;
  if (isReserved(document, own)) return null;
  return { kind: 'leave', changes: { seats: document.seats.with(own, null) } };
}

/** Frees one's own seat in a waiting room, whatever other tabs are using it. */
export function remove({ head, document }: Snapshot, command: Remove): Draft | null {
  const { owner, seat: number, after } = command;
  const seat = document.seats[number];
  if (seat === undefined) throw new ParlourError('BAD_REQUEST', `This room has no seat ${number}.`);
  if (after !== undefined && (after > head.seq || after < (seat?.since ?? 0))) {
    throw new ParlourError('STALE', 'That seat has changed hands.');
  }
  if (seat === null && owner !== null && document.withdrawn?.includes(owner)) return null;
  if (owner === null || seatOf(document, command) !== number) {
    throw new ParlourError('FORBIDDEN', 'Only its own player can free a seat.');
  }
  if (document.status === 'finished') throw new ParlourError('GAME_OVER', 'The game is over.');
  if (document.status === 'playing') {
    throw new ParlourError('ILLEGAL_ACTION', 'The game has begun, so the seat stays taken.');
  }
  if (isReserved(document, number)) {
    throw new ParlourError('FORBIDDEN', 'This seat is reserved for you, so it stays taken.');
  }
  const seats = document.seats.with(number, null);
  return {
    kind: 'leave',
    changes: { seats, withdrawn: withWithdrawn(document, owner, seat?.owner) },
  };
}

const isReserved = ({ reserved, seats }: RoomDocument, seat: number): boolean =>
  reserved === true && seats[seat]?.since === undefined;
