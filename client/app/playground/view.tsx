import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import type { ViewProps } from '../kit/game-page.js';
import { useIsUser } from '../kit/identity.js';
import { Rematch } from '../kit/rematch.js';
import { useRoomLog } from '../kit/room-log.js';
import { useGameInfo } from '../kit/server-info.js';
import { Stepper } from '../kit/stepper.js';
import { TaskButton } from '../kit/task-button.js';
import { Json } from './json.js';
import { Player } from './player.js';
import './playground.css';
import { Signals } from './signals.js';
import { StandInPanel } from './stand-in-panel.js';
import { useStandIns, type StandIns } from './stand-ins.js';

export { dismissStandIns } from './stand-ins.js';

export function View({ room }: ViewProps): VNode {
  const standIns = useStandIns(room);
  const returns = useReturns(room);
  const { game, open, seeking, next, minSeats } = room.snapshot;
  const takesLatecomers = useGameInfo(game)?.join && minSeats !== undefined;
  const plays = open || room.seat !== null;

  const panels = standIns.value.map((standIn) => ({
    seat: standIn.seat,
    panel: <StandInPanel key={standIn.number} room={room} standIn={standIn} standIns={standIns} />,
  }));
  if (plays) panels.push({ seat: room.seat ?? 0, panel: <Player key="own" room={room} /> });
  const takesPart = room.host || room.seat !== null || standIns.value.length > 0;
  const hasPlace =
    room.status === 'waiting'
      ? room.seats.includes(null) && !seeking
      : room.status === 'playing' && takesLatecomers;

  return (
    <div class="stack playground-view">
      {room.status === 'finished' && (
        <div class="card row spread">
          <h2>The game is over</h2>
          {(next ?? room.seat === null) && <Rematch room={room} label="Play again" />}
        </div>
      )}
      {room.snapshot.result && (
        <div class="card">
          <Json label="Result" value={room.snapshot.result} />
        </div>
      )}
      <div class="playground">
        {panels.sort((a, b) => a.seat - b.seat).map(({ panel }) => panel)}
        {takesPart && hasPlace && <AnotherSeat room={room} standIns={standIns} />}
        {!plays && <OwnSignals room={room} />}
        <Spectator key={`${returns} returns`} room={room} />
      </div>
    </div>
  );
}

function AnotherSeat({ room, standIns }: { room: LiveRoom; standIns: StandIns }): VNode {
  const late = room.status === 'playing';
  return (
    <section class="card stack free-seat">
      <h2>{late ? 'A latecomer?' : 'Trying it alone?'}</h2>
      {useIsUser() ? (
        <p class="muted">
          You are logged in, and a player has one seat in a game. To play the next one too, open the
          invite link in a private window, as somebody else.
        </p>
      ) : (
        <>
          <p class="muted">
            {late ? 'Join the running game' : 'Play the next seat'} from this page as well.
          </p>
          <TaskButton task={() => standIns.add()}>Take another seat</TaskButton>
        </>
      )}
    </section>
  );
}

/** For a host or a spectator, who has no seat's panel to hold them. */
function OwnSignals({ room }: ViewProps): VNode | null {
  if (!useGameInfo(room.snapshot.game)?.signals) return null;
  const title = room.host ? 'The host’s signals' : 'A spectator’s signals';
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      <Signals room={room} />
    </section>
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
