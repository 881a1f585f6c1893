import type { VNode } from 'preact';
import type { Room } from '../../../shared/protocol/index.js';
import { isDeserted } from '../kit/deserted.js';
import { unreachable } from '../kit/reach.js';
import { sitDown } from '../kit/start.js';
import { useStore } from '../kit/store.js';
import { TaskButton } from '../kit/task-button.js';
import { RoomLink } from './room-link.js';
import { RoomList } from './room-list.js';

const hasFreeSeat = ({ status, seats }: Room): boolean =>
  status === 'waiting' && seats.includes(null);

export function LiveRooms({ rooms }: { rooms: Room[] }): VNode {
  const cutOff = useStore(unreachable);
  return (
    <RoomList title="Live now">
      {rooms
        .filter((room) => !isDeserted(room))
        // Somebody who waits for an opponent comes first.
        .toSorted((a, b) => Number(hasFreeSeat(b)) - Number(hasFreeSeat(a)))
        .map((room) => (
          <li key={room.id}>
            <RoomLink room={room} badge={!hasFreeSeat(room) && <span class="badge">Watch</span>} />
            {hasFreeSeat(room) && (
              <TaskButton class="primary small" disabled={cutOff} task={() => sitDown(room.id)}>
                Join
              </TaskButton>
            )}
          </li>
        ))}
    </RoomList>
  );
}
