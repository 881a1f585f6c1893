import { ParlourError } from '../protocol/errors.js';
import {
  isGone,
  type Attendance,
  type Circumstances,
  type Draft,
  type SeatBot,
} from './commands.js';
import { botSeat } from './create.js';
import type { RoomDocument } from './document.js';
import { canVacate } from './leaving.js';
import { chosenSeat, reseat, startWith } from './lineup.js';
import type { Snapshot } from './log.js';
import { countPlayers, isHost, isHosted, peopleIn, seatOf, type Person } from './people.js';

// What a room's host does, and what a room with no host does in their place.

/** Word of someone who has just sat down on another server may still be on its way. */
const HEARSAY_MS = 250;

/** Whether they may start the room, and its rematch: the host, or while that is away the first player who is online. */
export function leads(document: RoomDocument, person: Person, attendance: Attendance): boolean {
  if (isHost(document, person)) return true;
  if (!document.host || !isGone(attendance, 'host')) return false;
  const own = seatOf(document, person);
  const [first] = peopleIn(document.seats).filter(
    ([number]) => number === own || !isGone(attendance, number),
  );
  return first?.[0] === own;
}

function notTheHost(document: RoomDocument, what: string): ParlourError {
  const message = isHosted(document)
    ? `Only the host can ${what}.`
    : `This room has no host, so nobody can ${what}.`;
  return new ParlourError('FORBIDDEN', message);
}

export function start(room: Snapshot, person: Person, world: Circumstances): Draft | null {
  const { document } = room;
  const { seats, status, gathering, starter, minSeats = 0 } = document;
  // They may no longer lead by the time that they send it again.
  if (starter === person.owner) return null;
  if (!leads(document, person, world.attendance)) throw notTheHost(document, 'start the game');
  if (!gathering) return null;
  if (status === 'finished') throw new ParlourError('GAME_OVER', 'This room has been closed.');
  const count = countPlayers(seats);
  if (count < minSeats) {
    const message = `Too few players to start: the game needs ${minSeats}, and the room has ${count}.`;
    throw new ParlourError('ILLEGAL_ACTION', message);
  }
  const draft = startWith(room, seats, world);
  return { ...draft, changes: { ...draft.changes, starter: person.owner ?? undefined } };
}

/** A room with no host starts without those who have gone, or frees their seats and waits on. */
export function begin(room: Snapshot, dueAt: number, world: Circumstances): Draft {
  const { document } = room;
  const hasGone = (number: number): boolean =>
    (world.attendance.goneSince(number) ?? Infinity) < dueAt - HEARSAY_MS;
  const seats = document.seats.map((seat, number) =>
    seat?.owner && hasGone(number) && canVacate(room, number) ? null : seat,
  );
  return countPlayers(seats) >= (document.minSeats ?? 0)
    ? startWith(room, seats, world)
    : { kind: 'leave', changes: reseat(document, seats, world.now) };
}

/** Fills a free seat while the room waits. Later, the bot stands in for a player who is offline. */
export function seatBot(room: Snapshot, command: SeatBot, world: Circumstances): Draft | null {
  const { head, document } = room;
  const { seat: number, level } = command;
  if (!isHost(document, command)) throw notTheHost(document, 'seat a bot');
  const held = document.seats[number];
  if (held?.bot === level && !held.left) return null;
  const seat = chosenSeat(room, command);
  if (document.status === 'finished') throw new ParlourError('GAME_OVER', 'The game is over.');
  if (seat && (document.status === 'waiting' || !seat.owner)) {
    throw new ParlourError('ILLEGAL_ACTION', 'That seat is taken.');
  }
  if (seat?.left) throw new ParlourError('ILLEGAL_ACTION', 'That player has left the game.');
  if (seat && !isGone(world.attendance, number)) {
    throw new ParlourError(
      'ILLEGAL_ACTION',
      'A bot can only stand in for a player who is offline.',
    );
  }
  const bot = seat
    ? { ...seat, bot: level, away: undefined }
    : { ...botSeat(level, document.seats), since: head.seq + 1 };
  return { kind: 'bot', changes: reseat(document, document.seats.with(number, bot), world.now) };
}
