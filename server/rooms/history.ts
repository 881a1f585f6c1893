import { ParlourError } from '../../shared/protocol/errors.js';
import { advance, type Entry, type Snapshot } from '../../shared/room/log.js';
import { ANONYMOUS, seatOf, type Person } from '../../shared/room/people.js';
import { Updates } from '../../shared/room/updates.js';
import { Views } from '../../shared/room/views.js';
import type { Store } from '../store/store.js';
import { Page } from './page.js';
import type { Rooms } from './rooms.js';

/** A short patch may stand for a large state, so a page also ends after this many times its size in states. */
const STATES_PER_PAGE = 4;

/** It looks from the person's seat, for as long as they have had it. */
export interface Reading extends Person {
  after: number;
  limit: number;
  patches?: boolean;
  maxBytes: number;
}

/** A page of the past as the JSON of a `HistoryPage`. Large states make it shorter. */
export async function readHistory(rooms: Rooms, id: string, reading: Reading): Promise<string> {
  const { after, limit, patches, maxBytes } = reading;
  const { store } = rooms.services;
  const { head, document } = await rooms.read(id);
  const reader = seatOf(document, reading) === null ? ANONYMOUS : reading;
  const seatIn = ({ document }: Snapshot): number | null => seatOf(document, reader);

  const first = Math.min(Math.max(after, 0), head.seq);
  let before = new Views(await rooms.read(id, first));
  const start = patches ? JSON.stringify(before.whole(seatIn(before.room))) : '';
  const page = new Page<string>(maxBytes - start.length);
  if (after < 0 && !patches) {
    const update = new Updates(null, before).whole(seatIn(before.room));
    page.add(update, update);
  }

  const count = Math.min(after + limit, head.seq) - first;
  let statesLeft = STATES_PER_PAGE * maxBytes;
  for (const entry of count > 0 ? await entriesAfter(before.room, store, count, maxBytes) : []) {
    const views = new Views(advance(before.room, entry), before);
    const updates = new Updates(before, views);
    const seat = seatIn(views.room);
    const json = patches ? updates.patch(seat, seatIn(before.room)) : updates.whole(seat);
    statesLeft -= views.room.trail.wholeLength;
    if (!page.add(json, json) || statesLeft < 0) break;
    before = views;
  }
  const list = `[${page.items.join()}]`;
  return patches ? `{"updates":[],"room":${start},"patches":${list}}` : `{"updates":${list}}`;
}

/** After a failover the log may go on from another entry, and its patches would not fit this one. */
async function entriesAfter(
  base: Snapshot,
  store: Store,
  count: number,
  maxBytes: number,
): Promise<Entry[]> {
  const { header, head } = base;
  const entries = await store.entries(header.id, head.seq + 1, count, maxBytes);
  const [stored] = await store.entries(header.id, head.seq, 1);
  if (stored?.tag === head.tag) return entries;
  throw new ParlourError('UNAVAILABLE', 'The log changed while it was being read. Try again.');
}
