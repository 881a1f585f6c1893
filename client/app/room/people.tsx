import type { ComponentChildren, VNode } from 'preact';
import { initialOf } from '../../../shared/protocol/names.js';
import type { Seat } from '../../../shared/protocol/index.js';
import type { LiveRoom } from '../../sdk/index.js';
import { Icon } from '../kit/icon.js';

/** How many of `--seat-0`, `--seat-1` and so on there are. */
const SEAT_COLOURS = 8;

function standing(seat: Seat, online: boolean | undefined): string {
  if (seat.left) return 'left';
  if (seat.bot) return 'computer';
  return online ? 'online' : 'away';
}

function audienceInWords({ seat, host, presence, snapshot }: LiveRoom): string | null {
  if (seat !== null) return presence.spectators > 0 ? `${presence.spectators} watching` : null;
  const others = presence.spectators - 1;
  if (host) return 'You are the host';
  if (snapshot.open) return others > 0 ? `You + ${others} here` : null;
  return others > 0 ? `You + ${others} watching` : 'You are watching';
}

export function Audience({ room }: { room: LiveRoom }): VNode | null {
  const words = audienceInWords(room);
  if (words === null) return null;
  return (
    <span class="badge audience">
      <Icon name="eye" /> {words}
    </span>
  );
}

export function People({ room }: { room: LiveRoom }): VNode {
  return (
    <section class="card stack" aria-label="At the table">
      <h2>At the table</h2>
      <ul class="plain-list stack people">
        {room.seats.map((_, number) => (
          <Person key={number} room={room} number={number} />
        ))}
      </ul>
    </section>
  );
}

interface PersonProps {
  room: LiveRoom;
  number: number;
  /** What can be done about them. */
  children?: ComponentChildren;
}

/** One seat in a list of people. */
export function Person({ room, number, children }: PersonProps): VNode {
  const seat = room.seats[number];
  const own = number === room.seat;
  const word = seat ? standing(seat, room.presence.online[number]) : 'free';
  return (
    <li class={word} style={{ '--seat': `var(--seat-${number % SEAT_COLOURS})` }}>
      <span class="avatar" aria-hidden="true">
        {seat && initialOf(seat.name)}
      </span>
      <span class="person">
        {seat ? <bdi>{seat.name}</bdi> : 'A free seat'}
        {own && <span class="muted"> (you)</span>}{' '}
        {seat?.host && <span class="badge brass">Host</span>}
      </span>
      {seat && <span class="standing">{word}</span>}
      {children}
    </li>
  );
}
