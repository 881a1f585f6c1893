import type { VNode } from 'preact';
import type { LiveRoom } from '../../sdk/index.js';
import { useCountdown } from '../kit/countdown.js';
import { isRecord } from '../forms/schema.js';

const DAY_MS = 86_400_000;

/** Counts down to each field of the state that reads as a time in the coming day. */
export function Deadlines({ room }: { room: LiveRoom }): VNode {
  const fields = room.status === 'playing' && isRecord(room.state) ? room.state : {};
  const isSoon = (value: unknown): value is number =>
    typeof value === 'number' && value > room.now() && value < room.now() + DAY_MS;
  return (
    <>
      {Object.entries(fields).map(
        ([name, at]) => isSoon(at) && <Deadline key={name} room={room} name={name} at={at} />,
      )}
    </>
  );
}

function Deadline({ room, name, at }: { room: LiveRoom; name: string; at: number }): VNode {
  return (
    <p class="small muted" role="timer">
      <code>{name}</code> is in {useCountdown(room, at, 1000) / 1000} s
    </p>
  );
}
