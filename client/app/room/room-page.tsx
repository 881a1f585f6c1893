import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import { predictIn } from '../../sdk/live-room.js';
import { pageOf } from '../frame/catalogue.js';
import { Connection } from '../frame/notices.js';
import { client } from '../kit/client.js';
import { isDeserted } from '../kit/deserted.js';
import { showError } from '../kit/notices.js';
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
  usePrediction(room);
  if (room.ended) return <NoRoom error={room.ended} />;
  if (room.seat === null && isDeserted(room.snapshot)) return <Cancelled room={room.snapshot} />;
  return <RoomFrame room={room} />;
}

function usePrediction(room: LiveRoom): void {
  const page = pageOf(room.snapshot.game);
  useLayoutEffect(() => {
    page
      .loadPredict?.()
      // It comes with the view, which tells of a failure to load.
      .catch(() => undefined)
      .then((predict) => predict && predictIn(room, predict))
      .catch(showError);
  }, [room, page]);
}
