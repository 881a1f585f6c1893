import { readState, stepOf } from '../game/referee.js';
import { ParlourError } from '../protocol/errors.js';
import { gameTime } from './clock.js';
import type { Changes, Circumstances, Draft, Remove } from './commands.js';
import type { RoomDocument, TakenSeat } from './document.js';
import { chosenSeat, reseat } from './lineup.js';
import type { Snapshot } from './log.js';
import { isHost, peopleIn, seatOf, seatOwnedBy, withWithdrawn, type Person } from './people.js';

/** They are stored with each change of a seat. Beyond this, the earliest may come back. */
const MAX_BANNED = 200;

/** Frees a seat in a waiting room, unless another of its owner's tabs is using it. */
export function leave(room: Snapshot, person: Person, world: Circumstances): Draft | null {
  const own = seatOf(room.document, person);
  if (own === null || room.document.status !== 'waiting') return null;
  return world.attendance.isHere(own) || !canVacate(room, own)
    ? null
    : vacate(room, own, world.now);
}

/** Frees one's own seat, whatever other tabs are using it. The host can free anyone's, for good. */
export function remove(room: Snapshot, command: Remove, world: Circumstances): Draft | null {
  const { document } = room;
  const { owner, seat: number } = command;
  const seat = chosenSeat(room, command);
  const byHost = isHost(document, command);
  if (!seat && (byHost || (owner !== null && document.withdrawn?.includes(owner)))) return null;
  const own = owner !== null && seatOwnedBy(document, command) === number;
  if (!seat || !(own || byHost)) {
    const who = document.host ? 'its own player or the host' : 'its own player';
    throw new ParlourError('FORBIDDEN', `Only ${who} can free a seat.`);
  }
  const ban = own ? undefined : banOf(document, seat);
  if (seat.left) return ban ? { kind: 'leave', changes: ban } : null;
  if (!canVacate(room, number)) throw whyTaken(document);

  const draft = vacate(room, number, world.now);
  const withdrawn = own ? withWithdrawn(document, owner, seat.owner) : document.withdrawn;
  return { ...draft, changes: { ...draft.changes, withdrawn, ...ban } };
}

function banOf({ banned = [] }: RoomDocument, { owner }: TakenSeat): Changes | undefined {
  if (owner === undefined || banned.includes(owner)) return undefined;
  return { banned: [...banned, owner].slice(-MAX_BANNED) };
}

function whyTaken({ status }: RoomDocument): ParlourError {
  if (status === 'finished') return new ParlourError('GAME_OVER', 'The game is over.');
  return status === 'playing'
    ? new ParlourError('ILLEGAL_ACTION', 'The game has begun, so the seat stays taken.')
    : new ParlourError('FORBIDDEN', 'This seat is reserved for you, so it stays taken.');
}

export function canVacate({ game, document }: Snapshot, seat: number): boolean {
  const { status, minSeats, reserved, seats } = document;
  if (status === 'waiting') return !reserved || seats[seat]?.since !== undefined;
  return status === 'playing' && minSeats !== undefined && game.leave !== undefined;
}

/** While the room waits the seat becomes free. Later it stays its owner's, and the game is told. */
function vacate({ game, document }: Snapshot, number: number, now: number): Draft {
  const seat = document.seats[number];
  if (!seat || document.status === 'waiting') {
    return { kind: 'leave', changes: reseat(document, document.seats.with(number, null), now) };
  }
  const context = { seat: number, now: gameTime(document, now) };
  const step = stepOf(game, 'leave', game.leave?.(readState(game, document), context));
  const bot = seat.owner ? undefined : seat.bot;
  const left: TakenSeat = { ...seat, bot, left: true, away: undefined, rematch: undefined };
  return { kind: 'leave', step, changes: reseat(document, document.seats.with(number, left), now) };
}

/** The player who has been away the longest, and when `leaveAfterMs` is over for them. */
export function nextLapse(room: Snapshot): { seat: number; dueAt: number } | undefined {
  const { leaveAfterMs } = room.game;
  if (leaveAfterMs === undefined) return undefined;
  return peopleIn(room.document.seats)
    .filter(([number, { away }]) => away && canVacate(room, number))
    .map(([seat, { seenAt = 0 }]) => ({ seat, dueAt: seenAt + leaveAfterMs }))
    .sort((a, b) => a.dueAt - b.dueAt)[0];
}

/** Like a wake, it happens at its own time, so that the game's steps keep their order. */
export function lapse(room: Snapshot): Draft | null {
  const next = nextLapse(room);
  if (!next) return null;
  const at = Math.max(next.dueAt, room.head.at);
  return { ...vacate(room, next.seat, at), at };
}
