import type { Game } from '../../shared/game/game.js';
import type { Room, Seat, ServerEvents } from '../../shared/protocol/index.js';
import { readState, showEvents, showState, versionOf } from '../../shared/game/referee.js';
import type { Entry, Seats, StoredRoom } from '../store/records.js';

// All that leaves a room passes through this file, so nothing else needs to know what is secret.

/** An event for viewers, serialised once however many get it. */
export interface Message {
  event: keyof ServerEvents | 'server:sending';
  json: string;
  /** Where the socket layer keeps its encoding, for the next viewer. */
  frame?: string;
}

export function viewState(game: Game, entry: Entry, seat: number | null): unknown {
  return showState(game, readState(game, entry), seat);
}

export function viewRoom(
  game: Game,
  { header, summary, head }: StoredRoom,
  seat: number | null,
): Room {
  const options: unknown = JSON.parse(header.options);
  return {
    id: header.id,
    game: header.game,
    options,
    listed: header.listed,
    open: header.open,
    seeking: header.seekKey !== null && head.status === 'waiting',
    seq: head.seq,
    at: head.at,
    status: head.status,
    seats: viewSeats(summary.seats),
    state: viewState(game, head, seat),
    ...(summary.next !== null && { next: summary.next }),
  };
}

/** An `Update` as JSON. Where nothing is hidden, the stored text goes out as it is. */
export function viewUpdate(game: Game, entry: Entry, seat: number | null): string {
  const { roomId, seq, at, status } = entry;
  const asStored = !game.view && entry.version === versionOf(game);
  const state = asStored ? entry.state : JSON.stringify(viewState(game, entry, seat));
  const seats = entry.seats ? `,"seats":${JSON.stringify(viewSeats(entry.seats))}` : '';
  const next = entry.next ? `,"next":"${entry.next}"` : '';
  return `{"roomId":"${roomId}","seq":${seq},"at":${at},"status":"${status}","state":${state},"events":${showEvents(game, entry.events, seat)}${seats}${next}}`;
}

/** Each seat's update. It is made before the commit, so that a view that throws stores nothing. */
export function prepareUpdates(
  game: Game,
  entry: Entry,
  seats: Seats,
): (seat: number | null) => Message {
  const prepare = (seat: number | null): Message => ({
    event: 'room:update',
    json: viewUpdate(game, entry, seat),
  });
  const common = prepare(null);
  const bySeat = game.view || game.viewEvent ? seats.map((_, seat) => prepare(seat)) : [];
  return (seat) => (seat === null ? common : (bySeat[seat] ?? common));
}

function viewSeats(seats: Seats): (Seat | null)[] {
  return seats.map((seat) => seat && { name: seat.name, bot: seat.bot, rematch: seat.rematch });
}
