import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { ParlourError, type LiveRoom } from '../../sdk/index.js';
import { Connection, usePageTitle } from '../frame/notices.js';
import { client } from '../kit/client.js';
import { Link } from '../kit/navigation.js';
import { messageOf } from '../kit/notices.js';
import { enterRoom, leaveRoom } from '../kit/start.js';
import { RoomFrame } from './room-frame.js';
import './room.css';

type Visit = { room: LiveRoom } | { error: unknown } | null;

export function RoomPage({ roomId }: { roomId: string }): VNode {
  const [visit, setVisit] = useState<Visit>(null);

  useLayoutEffect(() => {
    const entering = enterRoom(roomId);
    entering.then(
      (room) => setVisit({ room }),
      (error: unknown) => setVisit({ error }),
    );
    return () => {
      entering.then(leaveRoom).catch(() => undefined);
    };
  }, [roomId]);

  useEffect(() => {
    if (!visit || !('room' in visit)) return undefined;
    const { room } = visit;
    return room.onChange(() => {
      if (room.ended) setVisit({ error: room.ended });
    });
  }, [visit]);

  if (!visit) {
    return (
      <>
        <p class="loading muted">Finding your table…</p>
        <Connection of={client} />
      </>
    );
  }
  return 'room' in visit ? <RoomFrame room={visit.room} /> : <NoRoom error={visit.error} />;
}

function NoRoom({ error }: { error: unknown }): VNode {
  const unknown =
    error instanceof ParlourError && ['NOT_FOUND', 'BAD_REQUEST'].includes(error.code);
  const title = unknown ? 'There is no such room' : 'This room could not be opened';
  usePageTitle(title);
  return (
    <div class="no-room stack">
      <svg viewBox="0 0 120 120" aria-hidden="true">
        <ellipse cx="60" cy="108" rx="44" ry="7" fill="var(--line)" />
        <path
          d="M40 100V34a20 24 0 0 1 40 0v66M36 76l-5 32m53-32 5 32"
          fill="none"
          stroke="var(--wood)"
          stroke-width="6"
          stroke-linecap="round"
        />
        <path d="M46 52V34a14 18 0 0 1 28 0v18z" fill="var(--accent)" />
        <path d="M38 62h44q9 4 10 17H28q1-13 10-17z" fill="var(--accent)" />
        <rect x="27" y="76" width="66" height="7" rx="3" fill="var(--wood-dark)" />
      </svg>
      <h1>{title}</h1>
      <p class="muted">
        {unknown
          ? 'Check that you have the whole link. A room also goes if its game never starts, or if the host removes it.'
          : messageOf(error)}
      </p>
      <Link to="" class="button primary">
        Find a game in the lobby
      </Link>
    </div>
  );
}
