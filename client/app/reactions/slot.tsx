import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import { Lazy } from '../frame/lazy.js';
import { gamePages } from '../games/built-in.js';

/** Offers a built-in game's reactions, from when there is first somebody to send them to. */
export function ReactionsSlot({ room }: { room: LiveRoom }): VNode | null {
  const { online, spectators } = room.presence;
  const hadCompany = useRef(false);
  hadCompany.current ||=
    spectators + online.filter((is, seat) => is && !room.seats[seat]?.bot).length > 1;
  return hadCompany.current && gamePages.some(({ id }) => id === room.snapshot.game) ? (
    <Lazy quiet load={async () => (await import('./reactions.js')).Reactions} props={{ room }} />
  ) : null;
}
