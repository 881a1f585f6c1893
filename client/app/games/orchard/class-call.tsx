import type { VNode } from 'preact';
import type { OrchardGame } from '../../../../shared/games/orchard/game.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { TaskButton } from '../../kit/index.js';
import { Invite, useInvitation } from '../../room/invite.js';
import { Poster } from '../../room/poster.js';

function describeArrivals(count: number): string {
  if (count === 0) return 'Nobody has joined yet';
  return count === 1 ? '1 person has joined' : `${count} people have joined`;
}

/** What the gardener shows a class while it gathers. */
export function ClassCall({ room }: { room: LiveRoom<OrchardGame> }): VNode {
  const invitation = useInvitation(room);
  return (
    <div class="orchard-call">
      {invitation?.code && <Poster {...invitation} />}
      <section class="card stack">
        <div>
          <h2>{describeArrivals(room.presence.spectators)}</h2>
          <p>Nothing grows until you start. Latecomers can still join.</p>
        </div>
        <TaskButton class="primary" task={() => room.act({ type: 'start' })}>
          Start growing
        </TaskButton>
        <Invite room={room} title="Orchard" linkOnly />
      </section>
    </div>
  );
}
