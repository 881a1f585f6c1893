import { ParlourError } from '../protocol/errors.js';
import type { Circumstances, Draft, SeatChoice } from './commands.js';
import { setUp } from './create.js';
import type { Metadata, Seats } from './document.js';
import type { Snapshot } from './log.js';
import { countPlayers, isPlaying, peopleIn } from './people.js';

// What follows from any change of seats.

/** How long a room with no host waits for more players, once it has enough. */
const LAST_CALL_MS = 10_000;

/** The room with these seats, and with the host or the time to start that they lead to. */
export function reseat(before: Metadata, seats: Seats, now: number): Partial<Metadata> {
  const { minSeats, gathering, startsAt = now + LAST_CALL_MS } = before;
  if (minSeats === undefined) return { seats };
  if (before.host === null) {
    return { seats, startsAt: gathering && countPlayers(seats) >= minSeats ? startsAt : undefined };
  }
  const host = hostAfter(before, seats);
  return {
    host,
    seats: seats.map(
      (seat) => seat && { ...seat, host: (host && !seat.left && seat.owner === host) || undefined },
    ),
  };
}

/** A host who gives up their seat hands over to the first player. One who has none stays. */
function hostAfter(before: Metadata, seats: Seats): string | undefined {
  const people = peopleIn(seats).map(([, seat]) => seat);
  const seated = people.find(({ host }) => host);
  if (seated) return seated.owner;
  const stays = before.host && !before.seats.some((seat) => seat?.host);
  return stays ? (before.host ?? undefined) : people.find(({ bot }) => !bot)?.owner;
}

/** Starts the game for those in these seats. The gaps close, in order. */
export function startWith(room: Snapshot, chosen: Seats, world: Circumstances): Draft {
  const { head, document } = room;
  const seats = chosen
    .filter(isPlaying)
    .map((seat, number) => (chosen[number] === seat ? seat : { ...seat, since: head.seq + 1 }));
  const started = { ...document, gathering: undefined };
  const changes = { gathering: undefined, ...reseat(started, seats, world.now) };
  return { kind: 'start', changes, step: setUp(room, { ...started, seats }, world) };
}

/** The seat that a request names, unless it has changed hands since its sender looked. */
export function chosenSeat(room: Snapshot, { seat: number, after }: SeatChoice): Seats[number] {
  const { seats, minSeats, gathering } = room.document;
  const seat = seats[number];
  const closedUp = seat === undefined && minSeats !== undefined && !gathering;
  if (after !== undefined && (after > room.head.seq || after < (seat?.since ?? 0) || closedUp)) {
    throw new ParlourError('STALE', 'That seat has changed hands.');
  }
  if (seat === undefined) throw new ParlourError('BAD_REQUEST', `This room has no seat ${number}.`);
  return seat;
}
