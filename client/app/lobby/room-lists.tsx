import { Fragment, type ComponentChildren, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OwnRoom, Room } from '../../../shared/protocol/index.js';
import { pageOf } from '../frame/catalogue.js';
import { Link, roomPath } from '../kit/navigation.js';
import { sitDown } from '../kit/start.js';
import { TaskButton } from '../kit/task-button.js';

const SHOWN_AT_FIRST = 5;
const STATUS_WORDS = { waiting: 'Waiting', playing: 'Resume', finished: 'Finished' };

/** A room that has a rematch is done with, even if its game could go on. */
const statusOf = ({ status, next }: Room): Room['status'] => (next ? 'finished' : status);

const urgency = ({ room, yourTurn }: OwnRoom): number =>
  Number(yourTurn) + Number(statusOf(room) !== 'finished');

export function OwnRooms({ rooms }: { rooms: OwnRoom[] }): VNode {
  return (
    <RoomList title="Your games">
      {rooms
        .toSorted((a, b) => urgency(b) - urgency(a))
        .map(({ room, seat, yourTurn }) => (
          <li key={room.id}>
            <RoomLink room={room} seat={seat}>
              <span class={yourTurn ? 'badge brass' : 'badge'}>
                {yourTurn ? 'Your turn' : STATUS_WORDS[statusOf(room)]}
              </span>
            </RoomLink>
          </li>
        ))}
    </RoomList>
  );
}

export function LiveRooms({ rooms }: { rooms: Room[] }): VNode {
  return (
    <RoomList title="Live now">
      {rooms
        // Somebody who waits for an opponent comes first.
        .toSorted((a, b) => Number(b.status === 'waiting') - Number(a.status === 'waiting'))
        .map((room) => (
          <li key={room.id}>
            <RoomLink room={room}>
              {room.status !== 'waiting' && <span class="badge">Watch</span>}
            </RoomLink>
            {room.status === 'waiting' && (
              <TaskButton class="primary small" task={() => sitDown(room.id)}>
                Join
              </TaskButton>
            )}
          </li>
        ))}
    </RoomList>
  );
}

function RoomList({ title, children }: { title: string; children: VNode[] }): VNode {
  const [all, setAll] = useState(false);
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children.length === 0 ? (
        <p class="small muted">
          The other tables are quiet. Games that people start appear here, to join or to watch.
        </p>
      ) : (
        <ul class="plain-list room-list">{all ? children : children.slice(0, SHOWN_AT_FIRST)}</ul>
      )}
      {children.length > SHOWN_AT_FIRST && (
        <button type="button" class="button quiet small" onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : `Show all ${children.length}`}
        </button>
      )}
    </section>
  );
}

interface RoomLinkProps {
  room: Room;
  /** The reader's own seat, which needs no naming. */
  seat?: number;
  children: ComponentChildren;
}

function RoomLink({ room, seat, children }: RoomLinkProps): VNode {
  const page = pageOf(room.game);
  const names = room.seats.flatMap((taken, n) => (taken && n !== seat ? [taken.name] : []));
  return (
    <Link to={roomPath(room.id)}>
      <span class="art thumb" aria-hidden="true">
        <page.Art />
      </span>
      <span class="room-words">
        <strong>{page.title}</strong>
        <span>
          {names.map((name, n) => (
            <Fragment key={n}>
              {n > 0 ? ' v ' : seat !== undefined && 'with '}
              <bdi>{name}</bdi>
            </Fragment>
          ))}
        </span>
        <span class="muted">{page.summary(room)}</span>
      </span>
      {children}
    </Link>
  );
}
