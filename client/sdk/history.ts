import type { Game } from '../../shared/game.js';
import { MAX_UPDATES_PER_PAGE, type Update } from '../../shared/protocol.js';
import type { Link } from './link.js';

/** Reads the stored updates with `after < seq <= until`, as a spectator saw them. */
export async function readHistory<G extends Game>(
  link: Link,
  roomId: string,
  after: number,
  until: number,
): Promise<Update<G>[]> {
  const history: Update<G>[] = [];
  for (let last = after; last < until;) {
    const limit = Math.min(until - last, MAX_UPDATES_PER_PAGE);
    const path = `api/rooms/${roomId}/updates?limit=${limit}${last < 0 ? '' : `&after=${last}`}`;
    const { updates } = await link.persist(() => link.fetch<{ updates: Update<G>[] }>(path));
    history.push(...updates);
    last = updates.at(-1)?.seq ?? until;
  }
  return history;
}
