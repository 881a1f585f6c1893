import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import { Connection } from '../frame/notices.js';
import { client } from '../kit/client.js';
import { isDeserted } from '../kit/deserted.js';
import { enterRoom } from '../kit/start.js';
import { useChanges } from '../kit/store.js';
import { Cancelled } from './cancelled.js';
import { NoRoom } from './no-room.js';
import { RoomFrame } from './room-frame.js';
import './room.css';

type Visit = { room: LiveRoom } | { error: unknown } | null;

export function RoomPage({ roomId }: { roomId: string }): VNode {
  const [visit, setVisit] = useState<Visit>(null);

  useLayoutEffect(() => {
    const leaving = new AbortController();
    enterRoom(roomId, leaving.signal).then(
      (room) => setVisit({ room }),
      (error: unknown) => setVisit({ error }),
    );
    return () => leaving.abort();
  }, [roomId]);

  if (!visit) {
    return (
      <>
        <p class="loading muted">Finding your table…</p>
        <Connection of={client} />
      </>
    );
  }
  return 'room' in visit ? <Joined room={visit.room} /> : <NoRoom error={visit.error} />;
}

function Joined({ room }: { room: LiveRoom }): VNode {
  useChanges(room);
  if (room.ended) return <NoRoom error={room.ended} />;
  if (room.seat === null && isDeserted(room.snapshot)) return <Cancelled room={room.snapshot} />;
  return <RoomFrame room={room} />;
}
