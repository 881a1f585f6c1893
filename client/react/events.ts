import { useEffect, useState } from 'react';
import type { EventOf, Game } from '../../shared/game/game.js';
import type { Update } from '../../shared/protocol/index.js';
import type { LiveRoom } from '../sdk/index.js';

const NONE: never[] = [];

/**
 * The events of the step that the room has just taken. There are none if it got there in another
 * way: by joining, after a drop, or by a jump in a replay.
 */
export function useEvents<G extends Game>(room: LiveRoom<G> | null): EventOf<G>[] {
  const [latest, setLatest] = useState<Update<G> | null>(null);
  const onUpdate = room?.onUpdate;
  useEffect(() => onUpdate?.(setLatest), [onUpdate]);
  return latest && latest.roomId === room?.id && latest.seq === room.seq ? latest.events : NONE;
}
