import type { Game } from '../../shared/game/game.js';
import type { Status } from '../../shared/protocol/index.js';
import {
  readState,
  seatsToMove,
  versionOf,
  wakeTime,
  writeState,
  type Step,
} from '../../shared/game/referee.js';
import type { Entry, Seats, StoredRoom, Summary } from '../store/records.js';

const MINUTE_MS = 60_000;

/** A room at one entry of its log. It never changes: the next entry makes a new one. */
export interface Table extends StoredRoom, Agenda {
  game: Game;
}

/** What a state asks of the server. */
interface Agenda {
  wakeAt: number | null;
  botSeat: number | null;
}

/** An entry that has yet to be stored. */
export interface Draft extends Step {
  act?: { actor: number; id: string; action: unknown };
  seats?: Seats;
  successor?: Table;
}

export function seatOf({ summary }: StoredRoom, owner: string | null): number | null {
  const seat = summary.seats.findIndex((taken) => taken?.owner === owner);
  return seat < 0 ? null : seat;
}

export function openTable(game: Game, { header, summary, head }: StoredRoom): Table {
  const agenda = agendaOf(game, head.status, summary.seats, readState(game, head));
  return { game, header, summary, head, ...agenda };
}

export function toEntry(game: Game, roomId: string, seq: number, draft: Draft): Entry {
  const { at, status, act } = draft;
  return {
    roomId,
    seq,
    at,
    status,
    version: versionOf(game),
    state: writeState(game, draft.state),
    events: JSON.stringify(draft.events ?? []),
    actor: act?.actor ?? null,
    actionId: act ? JSON.stringify(act.id) : null,
    action: act ? JSON.stringify(act.action ?? null) : null,
    seats: draft.seats ?? null,
    next: draft.successor?.header.id ?? null,
  };
}

/** The table after an entry. Its summary is the same object for as long as nothing in it changes. */
export function advance(
  { game, header, summary: before }: Pick<Table, 'game' | 'header'> & { summary?: Summary },
  head: Entry,
  state: unknown = readState(game, head),
): Table {
  const { status, at } = head;
  const seats = head.seats ?? before?.seats ?? [];
  const next = head.next ?? before?.next ?? null;
  const { wakeAt, botSeat } = agendaOf(game, status, seats, state);
  const dueAt = botSeat === null ? wakeAt : at;
  const activeAt = at - (at % MINUTE_MS);
  const unchanged =
    before?.status === status &&
    before.seats === seats &&
    before.next === next &&
    before.dueAt === dueAt &&
    before.activeAt === activeAt;
  const summary = unchanged ? before : { status, seats, next, dueAt, activeAt };
  return { game, header, summary, head, wakeAt, botSeat };
}

function agendaOf(game: Game, status: Status, seats: Seats, state: unknown): Agenda {
  if (status !== 'playing') return { wakeAt: null, botSeat: null };
  const toMove = seats.some((seat) => seat?.bot) ? seatsToMove(game, state) : [];
  const botSeat = toMove.find((seat) => seats[seat]?.bot) ?? null;
  return { wakeAt: wakeTime(game, state), botSeat };
}
