import { readState } from '../game/referee.js';
import { ParlourError } from '../protocol/errors.js';
import type { Circumstances, Draft } from './commands.js';
import { createRoom, UNMARKED } from './create.js';
import type { RoomDocument, Seats } from './document.js';
import type { Snapshot } from './log.js';
import { seatOf, withMember, type Person } from './people.js';

/** The last request also creates the next room, in which everyone has moved one seat along. */
export function askRematch(room: Snapshot, asker: Person, world: Circumstances): Draft | null {
  const { game, header, document } = room;
  const own = seatWithASay(document, asker);
  if (document.reserved) {
    throw new ParlourError('ILLEGAL_ACTION', 'A room with reserved seats has no rematch.');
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
    (seat) => seat && { ...seat, rematch: undefined, since: undefined },
  );
  const { options, listed, open, collection, creator } = header;
  const metadata = { seats: rotated, members: own === null ? withMember({}, asker) : undefined };
  const inherited = { game, metadata, options, listed, open, collection, creator };
  const successor = createRoom({ ...inherited, ...UNMARKED }, world);
  return { kind: 'rematch', changes: { seats, next: successor.room.header.id }, successor };
}

/** Withdraws one's own request, and turns down the others'. */
export function declineRematch({ document }: Snapshot, person: Person): Draft | null {
  seatWithASay(document, person);
  if (document.next !== undefined || !document.seats.some((seat) => seat?.rematch)) return null;
  const seats = document.seats.map((seat) => seat && { ...seat, rematch: undefined });
  return { kind: 'rematch', changes: { seats } };
}

/** Where no person has a seat, anyone has a say. */
function seatWithASay(document: RoomDocument, person: Person): number | null {
  const own = seatOf(document, person);
  if (own !== null || document.seats.every((seat) => seat?.bot)) return own;
  throw new ParlourError('NOT_SEATED', 'Only the players have a say in a rematch.');
}
