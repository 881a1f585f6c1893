import { readState } from '../game/referee.js';
import { ParlourError } from '../protocol/errors.js';
import type { Circumstances, Draft } from './commands.js';
import { createRoom, setUp, UNMARKED } from './create.js';
import { seatOf, type Seats } from './document.js';
import type { Snapshot } from './log.js';

/** The second half of a log is kept for the game itself. */
export const isHalfFull = ({ head }: Snapshot, maxLogBytes: number): boolean =>
  head.logBytes >= maxLogBytes / 2;

/** Takes the lowest free seat, or renames the owner's. The last to sit down starts the game. */
export function sit(
  room: Snapshot,
  { owner, name }: { owner: string | null; name?: string },
  world: Circumstances,
): Draft | null {
  const { seats, status } = room.document;
  if (room.header.open) return null;
  if (owner === null) {
    throw new ParlourError('NOT_SEATED', 'To take a seat, connect with auth: { token }.');
  }
  const own = seatOf(room.document, owner);
  if (own !== null) return isHalfFull(room, world.maxLogBytes) ? null : rename(seats, own, name);

  const free = seats.indexOf(null);
  if (free < 0 || status !== 'waiting') {
    throw new ParlourError('ROOM_FULL', 'This room has no free seat, but you can watch.');
  }
  const changes = { seats: seats.with(free, { name: name ?? `Player ${free + 1}`, owner }) };
  return changes.seats.includes(null)
    ? { kind: 'sit', changes }
    : { kind: 'start', changes, step: setUp(room, changes.seats, world) };
}

function rename(seats: Seats, own: number, name?: string): Draft | null {
  const seat = seats[own];
  if (!seat || name === undefined || name === seat.name) return null;
  return { kind: 'rename', changes: { seats: seats.with(own, { ...seat, name }) } };
}

/** Frees a seat in a waiting room, unless another of its owner's tabs is using it. */
export function leave({ document }: Snapshot, owner: string, world: Circumstances): Draft | null {
  const own = seatOf(document, owner);
  if (own === null || document.status !== 'waiting' || world.isOnline(own)) return null;
  return { kind: 'leave', changes: { seats: document.seats.with(own, null) } };
}

/** The last request also creates the next room, in which everyone has moved one seat along. */
export function askRematch(
  { game, header, document }: Snapshot,
  owner: string | null,
  world: Circumstances,
): Draft | null {
  const own = seatOf(document, owner);
  if (own === null && document.seats.some((seat) => !seat?.bot)) {
    throw new ParlourError('NOT_SEATED', 'Only the players can ask for a rematch.');
  }
  if (document.next !== undefined || (own !== null && document.seats[own]?.rematch)) return null;
  if (document.seats.includes(null)) {
    throw new ParlourError('NOT_STARTED', 'The game has not started.');
  }
  if (document.status === 'playing' && !game.canRematch?.(readState(game, document))) {
    throw new ParlourError('ILLEGAL_ACTION', 'A rematch can be asked for once the game is over.');
  }

  const seats: Seats = document.seats.map((seat, index) =>
    seat && index === own ? { ...seat, rematch: true } : seat,
  );
  if (seats.some((seat) => seat?.owner && !seat.rematch)) {
    return { kind: 'rematch', changes: { seats } };
  }
  const rotated = [...seats.slice(1), ...seats.slice(0, 1)].map(
    (seat) => seat && { ...seat, rematch: undefined },
  );
  const { options, listed, open, collection, creator } = header;
  const inherited = { game, seats: rotated, options, listed, open, collection, creator };
  const successor = createRoom({ ...inherited, ...UNMARKED }, world);
  return { kind: 'rematch', changes: { seats, next: successor.room.header.id }, successor };
}
