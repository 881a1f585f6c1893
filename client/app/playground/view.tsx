import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { cutName } from '../../../shared/protocol/names.js';
import type { Update } from '../../../shared/protocol/index.js';
import type { LiveRoom } from '../../sdk/index.js';
import type { ViewProps } from '../kit/game-page.js';
import { playerName } from '../kit/client.js';
import { useIsUser } from '../kit/identity.js';
import { Rematch } from '../kit/rematch.js';
import { useRoomLog } from '../kit/room-log.js';
import { useGameInfo } from '../kit/server-info.js';
import { Stepper } from '../kit/stepper.js';
import { useChanges } from '../kit/store.js';
import { TaskButton } from '../kit/task-button.js';
import { ActionForm } from './action-form.js';
import { Deadlines } from './deadlines.js';
import { Json } from './json.js';
import { useStandIns } from './stand-ins.js';

export { dismissStandIns } from './stand-ins.js';

export function View({ room }: ViewProps): VNode {
  const standIns = useStandIns(room);
  const isUser = useIsUser();
  const returns = useReturns(room);
  const seated = [room, ...standIns.value]
    .filter(({ seat }) => seat !== null)
    .sort((a, b) => Number(a.seat) - Number(b.seat));
  const { open, seeking, next } = room.snapshot;
  const mayAddSeat = room.status === 'waiting' && room.seat !== null && !seeking;
  const standInName = `${cutName(playerName.value, 5)} ${seated.length + 1}`;

  return (
    <div class="stack playground-view">
      {room.status === 'finished' && (
        <div class="card row spread">
          <h2>The game is over</h2>
          {(next ?? seated.length === 0) && <Rematch room={room} label="Play again" />}
        </div>
      )}
      {room.snapshot.result && (
        <div class="card">
          <Json label="Result" value={room.snapshot.result} />
        </div>
      )}
      <div class="playground">
        {(open ? [room] : seated).map((player) => (
          <Player key={player.seat} room={player} />
        ))}
        {mayAddSeat && (
          <section class="card stack free-seat">
            <h2>Trying it alone?</h2>
            {isUser ? (
              <p class="muted">
                You are logged in, and a player has one seat in a game. To play the next one too,
                open the invite link in a private window, as somebody else.
              </p>
            ) : (
              <>
                <p class="muted">Play the next seat from this page as well.</p>
                <TaskButton task={() => standIns.add(standInName)}>Take another seat</TaskButton>
              </>
            )}
          </section>
        )}
        <Spectator key={`${returns} returns`} room={room} />
      </div>
    </div>
  );
}

/** How often the server has come back. It may have new rules, which show the history anew. */
function useReturns(room: LiveRoom): number {
  const [returns, setReturns] = useState(0);
  useLayoutEffect(() => {
    let { connected } = room;
    return room.onChange(() => {
      if (room.connected && !connected) setReturns((count) => count + 1);
      connected = room.connected;
    });
  }, [room]);
  return returns;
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

function Player({ room }: { room: LiveRoom }): VNode {
  useChanges(room);
  const { game, next } = room.snapshot;
  const schema = useGameInfo(game)?.action;
  const title = room.seat === null ? 'The side to move' : `Seat ${room.seat}`;
  const events = useLatestEvents(room);

  return (
    <section class="card stack" aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        <bdi class="muted">{room.seat !== null && room.seats[room.seat]?.name}</bdi>
      </div>
      {schema && room.status === 'playing' && (
        <ActionForm key={JSON.stringify(schema)} room={room} schema={schema} />
      )}
      {room.seat !== null && !next && <Rematch room={room} />}
      <Json label="State" value={room.state} />
      <Deadlines room={room} />
      {events.length > 0 && <Json label="Events" value={events} />}
    </section>
  );
}

function Spectator({ room }: { room: LiveRoom }): VNode {
  const log = useRoomLog(room, Infinity, 'spectator');
  const last = Math.max(log.length - 1, 0);
  /** `null` follows the game. */
  const [step, setStep] = useState<number | null>(null);
  const shown = log[step ?? last];
  return (
    <section class="card stack" aria-label="Spectator">
      <div class="row spread">
        <h2>Spectator</h2>
        <span class={step === null ? 'badge' : 'badge brass'}>
          Step {step ?? last} of {last}
        </span>
      </div>
      <Stepper
        label="History"
        value={step ?? last}
        max={last}
        onChange={(to) => setStep(to === last ? null : to)}
      />
      {shown && <Json label="State" value={shown.state} />}
      {shown && shown.events.length > 0 && <Json label="Events" value={shown.events} />}
    </section>
  );
}
