import {
  MAX_UPDATES_PER_PAGE,
  type PatchedHistory,
  type Update,
} from '../../shared/protocol/index.js';
import { read } from './http.js';
import type { Link } from './link.js';

interface Stretch {
  roomId: string;
  after: number;
  until: number;
  asSeat: boolean;
}

/** Reads the stored updates with `after < seq <= until`. */
export async function readHistory(link: Link, stretch: Stretch): Promise<Update[]> {
  const { roomId, until, asSeat } = stretch;
  // Only the socket knows who asks. HTTP keeps a long history out of the way of live updates.
  const readPage = (
    after: number,
    limit: number,
  ): Promise<{ updates: Update[] } | PatchedHistory> =>
    asSeat
      ? link.persist(() => link.ask('room:history', { roomId, after, limit }))
      : read(link, `api/rooms/${roomId}/updates?after=${after}&limit=${limit}`);

  const history: Update[] = [];
  for (let last = Math.max(stretch.after, -1); last < until;) {
    const page = await readPage(last, Math.min(until - last, MAX_UPDATES_PER_PAGE));
    const updates = 'updates' in page ? page.updates : [];
    history.push(...updates);
    last = updates.at(-1)?.seq ?? until;
  }
  return history;
}
