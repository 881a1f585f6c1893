import { countSeats, MAX_SEATS, readState, stepOf } from '../game/referee.js';
import { ParlourError } from '../protocol/errors.js';
import { gameTime, resumed } from './clock.js';
import type { Circumstances, Draft, Sit } from './commands.js';
import type { RoomDocument, TakenSeat } from './document.js';
import { reseat, startWith } from './lineup.js';
import type { Snapshot } from './log.js';
import {
  countPlayers,
  isBanned,
  isHost,
  isHosted,
  seatOf,
  seatOwnedBy,
  withWithdrawn,
} from './people.js';

type Sitter = Sit & { owner: string };

/** The second half of a log is kept for the game itself. */
export const isHalfFull = ({ head }: Snapshot, maxLogBytes: number): boolean =>
  head.logBytes >= maxLogBytes / 2;

/** Gives someone a seat, or brings the one that they have up to date. */
export function sit(room: Snapshot, command: Sit, world: Circumstances): Draft | null {
  const { header, document } = room;
  const { owner } = command;
  if (header.open) return null;
  if (owner === null) {
    throw new ParlourError('NOT_SEATED', 'To take a seat, connect with auth: { token }.');
  }
  const sitter = { ...command, owner };
  const own = seatOf(document, sitter);
  if (own !== null) return comeBack(room, own, sitter, world);
  if (sitter.returning || takesNoNewSeat(document, sitter)) return null;
  if (isBanned(document, sitter)) {
    throw new ParlourError('FORBIDDEN', 'The host has removed you, but you can watch.');
  }
  if (document.status === 'waiting') return takeFreeSeat(room, sitter, world);
  return joinGame(room, sitter, world);
}

/**
 * A client that joins again by itself gets another seat only if the server has freed its last. It
 * gets none if its player gave that up or was removed, or still has it under a login that this
 * client has lost.
 */
export function takesNoNewSeat(
  document: RoomDocument,
  sitter: Pick<Sit, 'owner' | 'guest' | 'had'>,
): boolean {
  const { owner, had } = sitter;
  if (!had || owner === null) return false;
  if (document.withdrawn?.includes(owner) || isBanned(document, sitter)) return true;
  const seat = document.seats[had.seat];
  const lapsed = seat?.left && seatOwnedBy(document, sitter) === had.seat;
  return Boolean(seat && !lapsed && (seat.since ?? 0) <= had.seq);
}

function noFreeSeat(): never {
  throw new ParlourError('ROOM_FULL', 'This room has no free seat, but you can watch.');
}

/** Takes the lowest. The last to sit down starts the game, unless that is for a host to do. */
function takeFreeSeat(room: Snapshot, sitter: Sitter, world: Circumstances): Draft {
  const { document } = room;
  const free = document.seats.indexOf(null);
  if (free < 0) noFreeSeat();
  const seats = document.seats.with(free, newSeat(room, free, sitter, world));
  const draft: Draft =
    isHosted(document) || seats.includes(null)
      ? { kind: 'sit', changes: reseat(document, seats, world.now) }
      : startWith(room, seats, world);
  return { ...draft, changes: { ...draft.changes, ...noLongerWithdrawn(document, sitter) } };
}

/** A seat's number never passes to another person, so a newcomer gets the next one. */
function joinGame(room: Snapshot, sitter: Sitter, world: Circumstances): Draft {
  const { game, header, document } = room;
  const { seats, status, minSeats } = document;
  if (!game.join || minSeats === undefined || status !== 'playing' || sitter.matched) noFreeSeat();
  const number = seatOwnedBy(document, sitter) ?? seats.length;
  const most = countSeats(game, JSON.parse(header.options));
  if (countPlayers(seats) >= most || number >= MAX_SEATS) noFreeSeat();

  const seat = newSeat(room, number, sitter, world);
  const context = { seat: number, name: seat.name, now: gameTime(document, world.now) };
  const step = stepOf(game, 'join', game.join(readState(game, document), context));
  const changes = {
    ...reseat(document, seats.toSpliced(number, 1, seat), world.now),
    ...noLongerWithdrawn(document, sitter),
    ...resumed(document, world.now),
  };
  return { kind: 'join', step, changes };
}

function newSeat(
  { head, document }: Snapshot,
  number: number,
  sitter: Sitter,
  { now }: Circumstances,
): TakenSeat {
  return {
    name: sitter.name ?? document.seats[number]?.name ?? unusedName(document, number),
    owner: sitter.owner,
    since: head.seq + 1,
    host: isHost(document, sitter) || undefined,
    seenAt: document.minSeats === undefined ? undefined : now,
  };
}

/** A start or a rematch may have moved the seat's own name to another seat. */
function unusedName(document: RoomDocument, number: number): string {
  const name = `Player ${number + 1}`;
  const taken = document.seats.some((seat) => seat?.name === name);
  return taken ? unusedName(document, number + 1) : name;
}

const noLongerWithdrawn = (
  { withdrawn }: RoomDocument,
  { owner }: Sitter,
): Pick<RoomDocument, 'withdrawn'> => ({
  withdrawn: withdrawn?.filter((other) => other !== owner),
});

/** Whether the log takes this seat's player for offline. */
export const isMissed = ({ owner, bot, away }: TakenSeat): boolean =>
  Boolean(away ?? (owner && bot));

/** The seat with its player back in it, in place of any bot. */
export const present = (seat: TakenSeat, now: number): TakenSeat =>
  isMissed(seat) ? { ...seat, bot: undefined, away: undefined, seenAt: now } : seat;

/** A player's join ends their absence and a pause, and may bring a new name or a login. */
function comeBack(
  room: Snapshot,
  own: number,
  sitter: Sitter,
  { now, maxLogBytes }: Circumstances,
): Draft | null {
  const { document } = room;
  const was = document.seats[own];
  if (!was) return null;
  const over = document.status === 'finished';
  // A guest's seat passes to the user that they have logged in as, until it has a result.
  const owner = over || isBanned(document, sitter) ? was.owner : sitter.owner;
  const name = sitter.name ?? was.name;
  const asItWas = (name === was.name && owner === was.owner) || isHalfFull(room, maxLogBytes);
  const renamed = asItWas ? was : { ...was, name, owner };
  const seat = over ? renamed : present(renamed, now);
  const resumption = over ? undefined : resumed(document, now);
  if (seat === was) return resumption ? { kind: 'resume', changes: resumption } : null;
  const changes = {
    ...reseat(document, document.seats.with(own, seat), now),
    ...(seat.owner !== was.owner && { withdrawn: withWithdrawn(document, was.owner) }),
    ...resumption,
  };
  return { kind: seat === renamed ? 'rename' : 'return', changes };
}
