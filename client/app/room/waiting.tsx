import type { VNode } from 'preact';
import { hasCode } from '../../sdk/failures.js';
import type { LiveRoom } from '../../sdk/index.js';
import { pageOf } from '../frame/catalogue.js';
import { useOwnName } from '../kit/identity.js';
import { useListing } from '../kit/listing.js';
import { navigate, path, roomPath } from '../kit/navigation.js';
import { showError } from '../kit/notices.js';
import { unreachable } from '../kit/reach.js';
import { useTraits } from '../kit/server-info.js';
import { startRoom } from '../kit/start.js';
import { useStore } from '../kit/store.js';
import { TaskButton } from '../kit/task-button.js';
import { Invite } from './invite.js';

/** What to do in a room that still has a free seat. */
export function Waiting({ room }: { room: LiveRoom }): VNode {
  const { seat } = room;
  return seat === null ? <FreeSeat room={room} /> : <OwnSeat room={room} seat={seat} />;
}

function FreeSeat({ room }: { room: LiveRoom }): VNode {
  const name = useOwnName();
  const cutOff = useStore(unreachable);
  const host = room.seats.find((seat) => seat !== null);
  return (
    <section class="card waiting">
      <div>
        <h2>
          <bdi>{host?.name ?? 'This table'}</bdi> has a seat for you
        </h2>
        <p>
          Sit down as <bdi>{name}</bdi>, or stay as you are to watch.
        </p>
      </div>
      <TaskButton class="primary" disabled={cutOff} task={() => room.sit(name)}>
        Take a seat
      </TaskButton>
    </section>
  );
}

/** Fails if the game began first. A seat that was already gone needs no word. */
async function freeSeat(room: LiveRoom, seat: number): Promise<void> {
  await room.remove(seat).catch((error: unknown) => {
    if (!hasCode(error, 'STALE') && !hasCode(error, 'FORBIDDEN')) throw error;
  });
  await pageOf(room.snapshot.game).onCancel?.(room.id);
}

export function Cancel({ room, seat }: { room: LiveRoom; seat: number }): VNode {
  const cancel = async (): Promise<void> => {
    const freed = freeSeat(room, seat);
    // Nobody is kept here by an outage: the seat is freed when the server is back.
    if (room.connected) await freed;
    else freed.catch(showError);
    if (!room.ended) navigate('', { replace: true });
  };
  return (
    <TaskButton class="small" task={cancel}>
      Cancel
    </TaskButton>
  );
}

function OwnSeat({ room, seat }: { room: LiveRoom; seat: number }): VNode {
  const { game, options, listed, seeking, reserved } = room.snapshot;
  const hasBots = useTraits(game).bots;
  const cutOff = useStore(unreachable);
  const [listsSolo] = useListing(game, 'solo');

  const playComputer = async (): Promise<void> => {
    await startRoom({ game, options, listed: listsSolo, bots: { others: 'medium' } });
    if (path.value !== roomPath(room.id)) await freeSeat(room, seat);
  };

  return (
    <section class="card waiting">
      <div>
        <h2>
          <span class="spinner" /> {seeking ? 'Looking for an opponent' : 'Waiting for a friend'}
        </h2>
        <p>
          {seeking
            ? 'The next person who wants this game sits down with you.'
            : `Send this link. ${listed ? 'The lobby lists this game too, so anyone may join.' : 'Only those who have it can join.'}`}
        </p>
      </div>
      {!seeking && <Invite room={room} title={pageOf(room.snapshot.game).title} />}
      {!reserved && (
        <div class="row">
          {hasBots && (
            <TaskButton
              class={seeking ? 'primary small' : 'small'}
              disabled={cutOff}
              task={playComputer}
            >
              Play the computer instead
            </TaskButton>
          )}
          <Cancel room={room} seat={seat} />
        </div>
      )}
    </section>
  );
}
