import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import { predictIn } from '../../sdk/live-room.js';
import { builtInPage, pageOf } from '../frame/catalogue.js';
import { Connection } from '../frame/notices.js';
import { client } from '../kit/client.js';
import { isDeserted } from '../kit/deserted.js';
import type { GamePage } from '../kit/game-page.js';
import { showError } from '../kit/notices.js';
import { serverInfo } from '../kit/server-info.js';
import { enterRoom } from '../kit/start.js';
import { useChanges, useStore } from '../kit/store.js';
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

  if (!visit) return <Finding />;
  return 'room' in visit ? <Joined room={visit.room} /> : <NoRoom error={visit.error} />;
}

function Finding(): VNode {
  return (
    <>
      <p class="loading muted">Finding your table…</p>
      <Connection of={client} />
    </>
  );
}

function Joined({ room }: { room: LiveRoom }): VNode {
  useChanges(room);
  const { game } = room.snapshot;
  // Only the server can say whether one of its own games has a view.
  const page = useStore(serverInfo) ? pageOf(game) : builtInPage(game);
  usePrediction(room, page);
  if (room.ended) return <NoRoom error={room.ended} />;
  if (room.seat === null && isDeserted(room.snapshot)) return <Cancelled room={room.snapshot} />;
  return page ? <RoomFrame key={page} room={room} /> : <Finding />;
}

function usePrediction(room: LiveRoom, page: GamePage | undefined): void {
  useLayoutEffect(() => {
    page
      ?.loadPredict?.()
      // It comes with the view, which tells of a failure to load.
      .catch(() => undefined)
      .then((predict) => predict && predictIn(room, predict))
      .catch(showError);
  }, [room, page]);
}
