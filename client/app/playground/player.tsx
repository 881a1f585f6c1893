import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Update } from '../../../shared/protocol/index.js';
import type { LiveRoom } from '../../sdk/index.js';
import { Rematch } from '../kit/rematch.js';
import { useGameInfo } from '../kit/server-info.js';
import { useChanges } from '../kit/store.js';
import { Deadlines } from './deadlines.js';
import { Json } from './json.js';
import { SendForm } from './send-form.js';
import { Signals } from './signals.js';

interface PlayerProps {
  room: LiveRoom;
  /** Further controls for this seat. */
  children?: ComponentChildren;
}

/** What one seat sees, and the forms to act and signal as it. */
export function Player({ room, children }: PlayerProps): VNode {
  useChanges(room);
  const { game, next } = room.snapshot;
  const schema = useGameInfo(game)?.action;
  const events = useLatestEvents(room);
  const act = async (action: unknown): Promise<string> =>
    `Stored as step ${await room.act(action)}.`;

  return (
    <SeatCard room={room} seat={room.seat}>
      {schema && room.status === 'playing' && (
        <SendForm
          key={JSON.stringify(schema)}
          room={room}
          label="Action"
          verb="Send"
          schema={schema}
          send={act}
        />
      )}
      {room.seat !== null && !next && <Rematch room={room} />}
      <Json label="State" value={room.state} />
      <Deadlines room={room} />
      {events.length > 0 && <Json label="Events" value={events} />}
      <Signals room={room} />
      {children}
    </SeatCard>
  );
}

export function SeatCard({ room, seat, children }: PlayerProps & { seat: number | null }): VNode {
  const title = seat === null ? 'The side to move' : `Seat ${seat}`;
  return (
    <section class="card stack" aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        <bdi class="muted">{seat !== null && room.seats[seat]?.name}</bdi>
      </div>
      {children}
    </section>
  );
}

/** What this seat was told with the latest update, also if that came before a reload. */
function useLatestEvents(room: LiveRoom): unknown[] {
  const [latest, setLatest] = useState<Update>();
  useLayoutEffect(() => {
    const show = ([stored]: Update[]): void => setLatest((live) => live ?? stored);
    room.history(room.seq - 1, { asSeat: true }).then(show, () => undefined);
    return room.onUpdate(setLatest);
  }, [room]);
  return latest?.events ?? [];
}
