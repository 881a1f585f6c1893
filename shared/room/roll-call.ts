import { isPaused, resumed, stopped } from './clock.js';
import {
  isGone,
  type Attendance,
  type Attendee,
  type Circumstances,
  type Draft,
} from './commands.js';
import type { RoomDocument, TakenSeat } from './document.js';
import { canVacate } from './leaving.js';
import { reseat } from './lineup.js';
import type { Snapshot } from './log.js';
import { peopleIn } from './people.js';
import { isAgreed, settle } from './rematch.js';
import { isMissed, present } from './seating.js';

// What a room writes down about who is connected. From there on the log alone decides.

/** A shorter absence, such as a reload, leaves no trace. */
export const GRACE_MS = 5000;

/** An entry that falls due unless somebody comes or goes before then. */
interface Notice {
  dueAt: number;
  draft(world: Circumstances): Draft;
}

type Watch = (room: Snapshot, attendance: Attendance) => Notice | false;

/** Whether any rule of this room asks who is connected. */
export const takesAttendance = ({ game, document }: Snapshot): boolean =>
  document.minSeats !== undefined || game.pauseWhenEmpty === true;

/** The entry that the attendance calls for next. */
export function nextNotice(room: Snapshot, attendance: Attendance): Notice | undefined {
  return [returns, resumption, pause, absences, agreement]
    .flatMap((watch) => watch(room, attendance) || [])
    .sort((a, b) => a.dueAt - b.dueAt)[0];
}

export function rollCall(room: Snapshot, world: Circumstances): Draft | null {
  const notice = nextNotice(room, world.attendance);
  return notice && notice.dueAt <= world.now ? notice.draft(world) : null;
}

export function resume({ document }: Snapshot, now: number): Draft | null {
  const changes = document.status === 'playing' && resumed(document, now);
  return changes ? { kind: 'resume', changes } : null;
}

/** Whose being there keeps the clock running. */
export function clockKeepers({ seats }: RoomDocument): Attendee[] {
  const people = peopleIn(seats).map(([number]) => number);
  return people.length > 0 ? people : ['anybody'];
}

/** The log may know of a return that another server has yet to tell of. */
function goneSince(attendance: Attendance, who: Attendee, seenAt = 0): number {
  return Math.max(attendance.goneSince(who) ?? Infinity, seenAt);
}

/** A join says that a player is back. This is for one that crossed with the word of their absence. */
const returns: Watch = ({ document }, attendance) => {
  const isBack = (seat: TakenSeat | null, number: number): seat is TakenSeat =>
    seat !== null && isMissed(seat) && attendance.isHere(number);
  return (
    document.status !== 'finished' &&
    document.seats.some(isBack) && {
      dueAt: 0,
      draft({ now }) {
        const seats = document.seats.map((seat, n) =>
          isBack(seat, n) ? present(seat, now) : seat,
        );
        return { kind: 'return', changes: reseat(document, seats, now) };
      },
    }
  );
};

const resumption: Watch = ({ document }, attendance) =>
  document.status === 'playing' &&
  isPaused(document) &&
  clockKeepers(document).some((who) => attendance.isHere(who)) && {
    dueAt: 0,
    draft: ({ now }) => ({ kind: 'resume', changes: resumed(document, now) }),
  };

const pause: Watch = ({ game, document }, attendance) => {
  if (!game.pauseWhenEmpty || document.status !== 'playing' || isPaused(document)) return false;
  const { seats, resumedAt = 0 } = document;
  const times = clockKeepers(document).map((who) =>
    goneSince(attendance, who, typeof who === 'number' ? seats[who]?.seenAt : 0),
  );
  return {
    dueAt: Math.max(resumedAt, ...times) + GRACE_MS,
    draft: ({ now }) => ({ kind: 'pause', changes: stopped(document, now) }),
  };
};

/**
 * Once an absence is in the log, `leaveAfterMs` runs on through a restart, and with the room out of
 * memory. It always stands there for a while, so that a server that has the player can deny it.
 */
const absences: Watch = (room, attendance) => {
  const { game, document } = room;
  const { leaveAfterMs } = game;
  if (leaveAfterMs === undefined || document.minSeats === undefined) return false;
  const graceMs = Math.min(GRACE_MS, Math.ceil(leaveAfterMs / 2));
  const since = new Map(
    peopleIn(document.seats)
      .filter(([number, seat]) => !isMissed(seat) && canVacate(room, number))
      .map(([number, { seenAt }]) => [number, goneSince(attendance, number, seenAt)]),
  );
  return {
    dueAt: Math.min(...since.values()) + graceMs,
    draft({ now }) {
      const seats = document.seats.map((seat, number): TakenSeat | null => {
        const goneAt = since.get(number) ?? Infinity;
        if (!seat || goneAt + graceMs > now) return seat;
        return { ...seat, away: true, seenAt: Math.max(goneAt, now + graceMs - leaveAfterMs) };
      });
      return { kind: 'away', changes: { seats } };
    },
  };
};

/** A rematch does not wait for someone who has gone without answering. */
const agreement: Watch = (room, attendance) => {
  const { seats, minSeats, next } = room.document;
  if (minSeats === undefined || next !== undefined) return false;
  const people = peopleIn(seats);
  const stays = (number: number): boolean => !isGone(attendance, number);
  const awaited = people.some(([number, { rematch }]) => rematch && attendance.isHere(number));
  if (!awaited || !isAgreed(room.document, stays)) return false;
  return {
    dueAt: Math.max(...people.map(([number]) => attendance.goneSince(number) ?? 0)) + GRACE_MS,
    draft: (world) => settle(room, { seats, stays }, world),
  };
};
