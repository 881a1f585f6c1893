import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { LiveRoom } from '../../../sdk/index.js';
import { NameForm } from '../../frame/profile.js';
import { playerName } from '../../kit/client.js';
import { fixedName, useOwnName } from '../../kit/identity.js';
import { showError } from '../../kit/notices.js';
import { useTraits } from '../../kit/server-info.js';
import { TaskButton } from '../../kit/task-button.js';

/** A group has to know who is who, so this asks for a name, unless the site has given one. */
export function SitDown({ room, action }: { room: LiveRoom; action: string }): VNode {
  const name = useOwnName();
  return fixedName() === undefined ? (
    <NameForm
      key={name}
      label="Your name"
      action={action}
      onDone={() => void room.sit(playerName.value).catch(showError)}
    />
  ) : (
    <TaskButton class="primary" task={() => room.sit(name)}>
      {action}
    </TaskButton>
  );
}

export function Removed(): VNode {
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, []);
  return (
    <div role="alert">
      <h2>The host has removed you</h2>
      <p>You can still watch, but you cannot play in this room or its rematches.</p>
    </div>
  );
}

/** Above a running game, for somebody who has no seat in it. */
export function Latecomer({ room }: { room: LiveRoom }): VNode | null {
  const { game, code } = room.snapshot;
  const { join } = useTraits(game);
  if (room.removed) {
    return (
      <section class="card waiting">
        <Removed />
      </section>
    );
  }
  if (room.host || !(join ?? code)) return null;
  return (
    <section class="card waiting">
      <div>
        <h2>This game is under way</h2>
        <p>{join ? 'Join in, or stay to watch.' : 'Watch it, and take a seat in the next one.'}</p>
      </div>
      {join && <SitDown room={room} action="Join the game" />}
    </section>
  );
}
