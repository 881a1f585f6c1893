import type { VNode } from 'preact';
import type { LiveRoom } from '../../sdk/index.js';
import { leads } from '../kit/group.js';
import { useGameInfo } from '../kit/server-info.js';
import { useChanges } from '../kit/store.js';
import { TaskButton } from '../kit/task-button.js';
import { Player, SeatCard } from './player.js';
import type { StandIn, StandIns } from './stand-ins.js';

interface StandInProps {
  room: LiveRoom;
  standIn: StandIn;
  standIns: StandIns;
}

/** In a room for a group, a stand-in can come and go as a person would. */
export function StandInPanel(props: StandInProps): VNode {
  const { room, standIn, standIns } = props;
  if (!standIn.room) return <Absent {...props} />;
  return (
    <Player room={standIn.room}>
      {room.snapshot.minSeats !== undefined && (
        <Comings room={standIn.room} standIn={standIn} standIns={standIns} />
      )}
    </Player>
  );
}

/** Here `room` is the stand-in's own. The frame has these controls for the page's player. */
function Comings({ room, standIn, standIns }: StandInProps): VNode | null {
  useChanges(room);
  const canLeave = useGameInfo(room.snapshot.game)?.leave;
  const waiting = room.status === 'waiting';
  if (room.status === 'finished') return null;
  return (
    <div class="row">
      {waiting && leads(room) && (
        <TaskButton class="primary small" task={room.start}>
          Start as this player
        </TaskButton>
      )}
      {(waiting || canLeave) && (
        <TaskButton class="small" task={() => room.remove(standIn.seat)}>
          Leave
        </TaskButton>
      )}
      {!waiting && (
        <TaskButton class="small" task={() => standIns.disconnect(standIn)}>
          Disconnect
        </TaskButton>
      )}
    </div>
  );
}

function Absent({ room, standIn, standIns }: StandInProps): VNode {
  const seat = room.seats[standIn.seat];
  const whereabouts = seat?.bot ? 'is offline, and a bot plays for them' : 'is offline';
  return (
    <SeatCard room={room} seat={standIn.seat}>
      <p class="muted">This player {seat?.left ? 'has left the game' : whereabouts}.</p>
      {(room.status === 'playing' || !seat?.left) && (
        <TaskButton task={() => standIns.bringBack(standIn)}>Come back</TaskButton>
      )}
    </SeatCard>
  );
}
