import { ParlourError } from '../../shared/protocol/errors.js';
import {
  MAX_UPDATES_PER_PAGE,
  type HistoryPage,
  type Update,
} from '../../shared/protocol/index.js';
import { read } from './http.js';
import type { Link } from './link.js';
import { Replica, updateOf } from './replica.js';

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
  const readPage = (after: number, limit: number): Promise<HistoryPage> =>
    asSeat
      ? link.persist(() => link.ask('room:history', { roomId, after, limit, patches: true }))
      : read(link, `api/rooms/${roomId}/updates?after=${after}&limit=${limit}&patches=true`);

  const history: Update[] = [];
  for (let last = Math.max(stretch.after, -1); last < until;) {
    const page = await readPage(last, Math.min(until - last, MAX_UPDATES_PER_PAGE));
    const updates = unfold(page, last);
    history.push(...updates);
    last = updates.at(-1)?.seq ?? until;
  }
  return history;
}

function unfold({ updates: whole, room, patches }: HistoryPage, after: number): Update[] {
  // A server that knows no patches answers with updates.
  if (!room || !patches) return whole;
  const replica = new Replica(room);
  const updates = patches.map((patch) => replica.advance(patch) ?? unreadable());
  // No patch leads to the first entry.
  return after < 0 ? [updateOf(room, []), ...updates] : updates;
}

function unreadable(): never {
  throw new ParlourError('INTERNAL', 'The room’s history cannot be read.');
}
