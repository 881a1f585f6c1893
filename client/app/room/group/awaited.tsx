import type { VNode } from 'preact';
import type { LiveRoom } from '../../../sdk/index.js';
import { leaderOf, leads } from '../../kit/group.js';

export const countPlayers = ({ seats }: LiveRoom): number => seats.filter(Boolean).length;

/** How many more players the room needs before it can start. */
export const countMissing = (room: LiveRoom): number =>
  Math.max((room.snapshot.minSeats ?? 0) - countPlayers(room), 0);

/** What stands between a waiting room and its game. */
export function Awaited({ room }: { room: LiveRoom }): VNode {
  const [heading, detail] = inWords(room);
  return (
    <div role="status">
      <h2>{heading}</h2>
      <p>{detail}</p>
    </div>
  );
}

function inWords(room: LiveRoom): [heading: VNode | string, detail: string] {
  const { seeking, reserved } = room.snapshot;
  const missing = countMissing(room);
  const hostless = seeking || reserved;
  const count = `${room.seat === null ? '' : 'You are in. '}${countPlayers(room)} of ${room.seats.length} seats taken.`;
  if (missing > 0) {
    const heading = `Waiting for ${missing} more ${missing === 1 ? 'player' : 'players'}`;
    return [heading, hostless ? `${count} The game then starts by itself.` : count];
  }
  if (hostless) return ['Starting in a few seconds', `${count} Others can join until then.`];

  const away = room.presence.hostAway && !room.host;
  if (leads(room)) {
    return ['Ready when you are', away ? `${count} The host is away, so you can start.` : count];
  }
  const heading = (
    <>
      Waiting for <bdi>{leaderOf(room)?.name ?? 'the host'}</bdi> to start
    </>
  );
  return [heading, away ? `${count} The host is away.` : count];
}
