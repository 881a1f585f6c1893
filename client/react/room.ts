import { useMemo, useSyncExternalStore } from 'react';
import type { Game } from '../../shared/game/game.js';
import type { LiveRoom } from '../sdk/index.js';

const neverChanges = () => (): void => undefined;

/**
 * Renders again whenever a room changes. It gives a new copy of the room each time, so that `memo`
 * and React's compiler see the change. The copy's methods are the room's own.
 */
export function useRoom<G extends Game>(room: LiveRoom<G>): LiveRoom<G>;
export function useRoom<G extends Game>(room: LiveRoom<G> | null): LiveRoom<G> | null;
export function useRoom<G extends Game>(room: LiveRoom<G> | null): LiveRoom<G> | null {
  const read = (): unknown => room?.snapshot;
  const snapshot = useSyncExternalStore(room?.onChange ?? neverChanges, read, read);
  return useMemo(() => room && { ...room }, [room, snapshot]);
}
