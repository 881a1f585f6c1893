import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import { Connection } from '../frame/notices.js';
import { client } from '../kit/client.js';
import { enterRoom } from '../kit/start.js';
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
