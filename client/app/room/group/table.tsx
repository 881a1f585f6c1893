import type { VNode } from 'preact';
import type { LiveRoom } from '../../../sdk/index.js';
import { useOwnName } from '../../kit/identity.js';
import { useTraits } from '../../kit/server-info.js';
import { TaskButton } from '../../kit/task-button.js';
import { Person } from '../people.js';
import { HandToBot, Leave, Remove } from './seat-controls.js';

/** The people of a game that has begun, and what this viewer can do about them. */
export function Table({ room }: { room: LiveRoom }): VNode {
  const { bots, join, leave } = useTraits(room.snapshot.game);
  const name = useOwnName();
  const playing = room.status === 'playing';
  return (
    <section class="card stack" aria-label="At the table">
      <div class="row spread">
        <h2>At the table</h2>
        {playing && leave && room.seat !== null && <Leave room={room} number={room.seat} />}
        {playing && join && room.seat === null && room.host && (
          <TaskButton class="small" task={() => room.sit(name)}>
            Join the game
          </TaskButton>
        )}
      </div>{' '}
      <ul class="plain-list stack people group-table">
        {room.seats.map((seat, number) => {
          if (!seat) return null;
          const governed = playing && room.host && number !== room.seat && !seat.left;
          const offline = room.presence.online[number] === false && !seat.bot;
          return (
            <Person key={number} room={room} number={number}>
              {governed && leave && <Remove room={room} seat={seat} number={number} />}
              {governed && bots && offline && <HandToBot room={room} seat={seat} number={number} />}
            </Person>
          );
        })}
      </ul>
      {room.presence.hostAway && <p class="small muted">The host is away.</p>}
    </section>
  );
}
