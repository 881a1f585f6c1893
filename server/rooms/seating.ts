import { ParlourError } from '../../shared/protocol/errors.js';
import { readState } from '../../shared/game/referee.js';
import type { Seats } from '../store/records.js';
import { foundRoom, setUp } from './founding.js';
import { seatOf, type Draft, type Table } from './table.js';

/** Takes the lowest free seat, or renames the owner's. `null` if there is nothing to store. */
export function sit(
  table: Table,
  owner: string | null,
  name: string | undefined,
  now: number,
): Draft | null {
  const { seats } = table.summary;
  if (table.header.open) return null;
  if (owner === null) {
    throw new ParlourError('NOT_SEATED', 'To take a seat, connect with auth: { token }.');
  }
  const own = seatOf(table, owner);
  if (own !== null) {
    const seat = seats[own];
    if (!seat || name === undefined || name === seat.name) return null;
    return reseat(table, seats.with(own, { ...seat, name }), now);
  }
  const free = seats.indexOf(null);
  if (free < 0)
    throw new ParlourError('ROOM_FULL', 'This room has no free seat, but you can watch.');
  const seated = seats.with(free, { name: name ?? `Player ${free + 1}`, owner });
  return seated.includes(null)
    ? reseat(table, seated, now)
    : setUp(table.game, table.header, seated, now);
}

/** Frees these owners' seats, unless the game has started. */
export function vacate(table: Table, owners: string[], now: number): Draft | null {
  const { seats, status } = table.summary;
  const remaining = seats.map((seat) => (seat?.owner && owners.includes(seat.owner) ? null : seat));
  const changed = remaining.some((seat, index) => seat !== seats[index]);
  return status === 'waiting' && changed ? reseat(table, remaining, now) : null;
}

/** The last request also founds the next room, in which everyone has moved one seat along. */
export function askRematch(table: Table, owner: string | null, now: number): Draft | null {
  const { game, header, head, summary } = table;
  const own = seatOf(table, owner);
  if (own === null && summary.seats.some((seat) => !seat?.bot)) {
    throw new ParlourError('NOT_SEATED', 'Only the players can ask for a rematch.');
  }
  if (summary.next !== null || (own !== null && summary.seats[own]?.rematch)) return null;
  if (head.status === 'waiting') throw new ParlourError('NOT_STARTED', 'The game has not started.');
  if (head.status === 'playing' && !game.canRematch?.(readState(game, head))) {
    throw new ParlourError('ILLEGAL_ACTION', 'A rematch can be asked for once the game is over.');
  }

  const seats: Seats = summary.seats.map((seat, index) =>
    seat && index === own ? { ...seat, rematch: true } : seat,
  );
  const draft = reseat(table, own === null ? undefined : seats, now);
  if (seats.some((seat) => seat?.owner && !seat.rematch)) return draft;

  const rotated = [...seats.slice(1), ...seats.slice(0, 1)].map(
    (seat) =>
      seat && { name: seat.name, ...(seat.bot ? { bot: seat.bot } : { owner: seat.owner }) },
  );
  const { options, listed, open } = header;
  const plan = { game, options, listed, open, seats: rotated, collection: null, seekKey: null };
  return { ...draft, successor: foundRoom(plan, now) };
}

function reseat({ game, head }: Table, seats: Seats | undefined, now: number): Draft {
  return { at: now, status: head.status, state: readState(game, head), seats };
}
