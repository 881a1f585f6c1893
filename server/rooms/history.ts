import { seatOf } from '../../shared/room/document.js';
import { advance, type Snapshot } from '../../shared/room/log.js';
import { viewUpdates } from '../../shared/room/views.js';
import { Page } from './page.js';
import type { Rooms } from './rooms.js';

interface Reading {
  after: number;
  limit: number;
  /** Whose seat to look from, for as long as they have had it. */
  owner: string | null;
  maxBytes: number;
}

/** Past updates, each as JSON. Large states make a page shorter. */
export async function readHistory(
  rooms: Rooms,
  id: string,
  { after, limit, owner, maxBytes }: Reading,
): Promise<string[]> {
  const { game, header, head, document } = await rooms.read(id);
  if (after >= head.seq) return [];
  const reader = seatOf(document, owner) === null ? null : owner;
  let before: Snapshot | null = after < 0 ? null : await rooms.read(id, after);
  const page = new Page<string>(maxBytes);
  for (const entry of await rooms.services.store.entries(id, after + 1, limit, maxBytes)) {
    const room: Snapshot = advance(before ?? { game, header }, entry);
    const update = viewUpdates(before, room)(seatOf(room.document, reader));
    if (!page.add(update, update)) break;
    before = room;
  }
  return page.items;
}
