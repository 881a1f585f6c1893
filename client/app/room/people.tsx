import type { VNode } from 'preact';
import type { Seat } from '../../../shared/protocol.js';
import type { LiveRoom } from '../../sdk/index.js';

function standing(seat: Seat, online: boolean | undefined): string {
  if (seat.bot) return 'computer';
  return online ? 'online' : 'away';
}

export function People({ room }: { room: LiveRoom }): VNode {
  return (
    <section class="card stack" aria-label="At the table">
      <h2>At the table</h2>
      <ul class="plain-list stack people">
        {room.seats.map((seat, n) => (
          <li key={n} class={seat ? standing(seat, room.presence.online[n]) : 'free'}>
            <span class="avatar" aria-hidden="true">
              {seat && /\P{M}\p{M}*/u.exec(seat.name)?.[0]}
            </span>
            <span class="person">
              {seat ? <bdi>{seat.name}</bdi> : 'A free seat'}
              {n === room.seat && <span class="muted"> (you)</span>}
            </span>
            {seat && <span class="standing">{standing(seat, room.presence.online[n])}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}
