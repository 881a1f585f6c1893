import { Fragment, type ComponentChildren, type VNode } from 'preact';
import type { Room } from '../../../shared/protocol/index.js';
import { pageOf } from '../frame/catalogue.js';
import { Link, roomPath } from '../kit/navigation.js';

interface RoomLinkProps {
  room: Room;
  /** The reader's own seat, which needs no naming. */
  seat?: number | null;
  badge?: ComponentChildren;
  /** Stands opposite the players. */
  aside?: ComponentChildren;
  /** A line above the game's own summary. */
  children?: ComponentChildren;
}

/** A room in one of the lobby's lists. */
export function RoomLink({ room, seat = null, badge, aside, children }: RoomLinkProps): VNode {
  const page = pageOf(room.game);
  const names = room.seats.flatMap((taken, n) =>
    taken && !taken.left && n !== seat ? [taken.name] : [],
  );
  const summary = <span class="muted">{page.summary(room)}</span>;
  const between = room.minSeats === undefined ? ' v ' : ', ';
  const players = names.map((name, n) => (
    <Fragment key={n}>
      {n > 0 ? between : seat !== null && 'with '}
      <bdi>{name}</bdi>
    </Fragment>
  ));
  const hasPlayers = players.length > 0;
  return (
    <Link to={roomPath(room.id)}>
      <span class="art thumb" aria-hidden="true">
        <page.Art />
      </span>
      <span class="room-words">
        <span class="line">
          <strong>{page.title}</strong> {badge}
        </span>
        {children}
        {hasPlayers && <span>{players}</span>}
        <span class="line">
          {summary} {aside}
        </span>
      </span>
    </Link>
  );
}
