import { readState, seatsToMove } from '../../shared/game/referee.js';
import type { OwnRoom, RoomPage } from '../../shared/protocol/index.js';
import type { Snapshot } from '../../shared/room/log.js';
import { seatOf, type Person } from '../../shared/room/people.js';
import { asSpectator, viewRoom, withoutCode } from '../../shared/room/views.js';
import { toRefusal } from '../app/failures.js';
import { asMember } from '../store/records.js';
import type { FoundRoom } from '../store/rows.js';
import type { Listing } from '../store/store.js';
import { Page } from './page.js';
import type { Rooms } from './rooms.js';

const LIVE = { withinMs: 6 * 3_600_000, candidates: 200, justMovedMs: 60_000 };
const OWN_ROOMS = 50;
/** Few enough that their states fit in memory, however large. */
const ROOMS_PER_READ = 20;

export type Query = Omit<Listing, 'games'>;
type Stretch = Pick<Listing, 'cursor' | 'limit'>;
type Search = (stretch: Stretch) => Promise<FoundRoom[]>;
export type View<Shown> = (room: Snapshot) => Shown | undefined;

export function listRooms<Shown>(
  rooms: Rooms,
  query: Query,
  view: View<Shown>,
): Promise<RoomPage<Shown>> {
  const { store, games } = rooms.services;
  const search: Search = (stretch) =>
    store.list({ ...query, ...stretch, games: [...games.keys()] });
  return readPage(rooms, query, search, view);
}

/** For the lobby: unfinished rooms that somebody is in, or that moved a moment ago. */
export async function listLiveRooms(
  rooms: Rooms,
  { game, status, limit }: Query,
): Promise<RoomPage> {
  const { store, games, peers, time } = rooms.services;
  const offered = [...games.keys()].filter((id) => game === undefined || id === game);
  const recent = await store.active(time.now() - LIVE.withinMs, offered, LIVE.candidates);
  const candidates = [...recent, ...(await findCrowdedOut(rooms, recent, offered, limit))];
  const elsewhere = await peers.occupancy(candidates.map(({ header }) => header.id));
  const live = candidates.filter(({ header, head }, index) => {
    if (status !== undefined && head.status !== status) return false;
    const occupancies = [rooms.loaded.get(header.id)?.audience.roster.here, elsewhere?.[index]];
    if (occupancies.some((some) => some && (some.seats.length > 0 || some.spectators > 0)))
      return true;
    const presenceTellsAll = head.status === 'waiting' && elsewhere !== null;
    return !presenceTellsAll && time.now() - head.at < LIVE.justMovedMs;
  });
  const page = live.sort((a, b) => b.serial - a.serial).slice(0, limit);
  return {
    rooms: await showEach(rooms, page, (room) => asSpectator(withoutCode(room))),
    cursor: null,
  };
}

/** Rooms in which somebody waits on this server, behind any number of newer, abandoned ones. */
async function findCrowdedOut(
  { loaded, services }: Rooms,
  recent: FoundRoom[],
  games: string[],
  limit: number,
): Promise<FoundRoom[]> {
  const known = new Set(recent.map(({ header }) => header.id));
  const ids = [...loaded.values()]
    .filter(({ audience, snapshot }) => audience.size > 0 && snapshot.head.status === 'waiting')
    .map(({ snapshot }) => snapshot.header)
    .filter(({ id, listed, game }) => listed && games.includes(game) && !known.has(id))
    .slice(-limit)
    .map(({ id }) => id);
  const found = await Promise.all(ids.map((id) => services.store.load(id)));
  return found.filter((room) => room !== undefined);
}

/** The rooms in which someone has a seat, and with `all` those of which they are a member. */
export function listOwnRooms(
  rooms: Rooms,
  person: Person,
  { cursor, all }: { cursor?: number | null; all?: boolean },
): Promise<RoomPage<OwnRoom<number | null>>> {
  const { store } = rooms.services;
  const own = [person.owner, person.guest].filter((owner) => typeof owner === 'string');
  const owners = all ? [...own, ...own.map(asMember)] : own;
  const search: Search = async ({ cursor, limit }) => {
    const lists = owners.map((owner) => store.ownedBy(owner, limit, cursor ?? undefined));
    const found = new Map((await Promise.all(lists)).flat().map((room) => [room.serial, room]));
    return [...found.values()].sort((a, b) => b.serial - a.serial).slice(0, limit);
  };
  return readPage(rooms, { cursor, limit: OWN_ROOMS }, search, (room) => {
    const { game, document } = room;
    const seat = seatOf(document, person);
    if (seat === null && !all) return undefined;
    const playing = seat !== null && document.status === 'playing';
    const yourTurn = playing && seatsToMove(game, readState(game, document)).includes(seat);
    return { room: viewRoom(withoutCode(room), seat), seat, yourTurn };
  });
}

async function readPage<Shown>(
  rooms: Rooms,
  { cursor, limit }: Stretch,
  search: Search,
  view: View<Shown>,
): Promise<RoomPage<Shown>> {
  const page = new Page<Shown>();
  for (let left = limit; ;) {
    // One more than is left tells whether there is a next page.
    const count = Math.min(left + 1, ROOMS_PER_READ);
    const found = await search({ cursor, limit: count });
    const taken = await fill(rooms, page, found.slice(0, left), view);
    cursor = found[taken - 1]?.serial ?? cursor;
    left -= taken;
    if (taken < found.length) return { rooms: page.items, cursor: String(cursor) };
    if (found.length < count) return { rooms: page.items, cursor: null };
  }
}

async function showEach<Shown>(
  rooms: Rooms,
  found: FoundRoom[],
  view: View<Shown>,
): Promise<Shown[]> {
  const page = new Page<Shown>();
  for (let start = 0; start < found.length; start += ROOMS_PER_READ) {
    const some = found.slice(start, start + ROOMS_PER_READ);
    if ((await fill(rooms, page, some, view)) < some.length) break;
  }
  return page.items;
}

/** Says how many rooms it got through. One whose game is not offered or throws is left out. */
async function fill<Shown>(
  rooms: Rooms,
  page: Page<Shown>,
  found: FoundRoom[],
  view: View<Shown>,
): Promise<number> {
  const opened = await Promise.allSettled(found.map((room) => rooms.open(room)));
  for (const [index, room] of opened.entries()) {
    try {
      if (room.status === 'rejected') throw room.reason;
      const shown = view(room.value);
      if (shown && !page.add(shown, JSON.stringify(shown))) return index;
    } catch (error) {
      const refusal = toRefusal(error, rooms.services.log, found[index]?.header.id);
      if (refusal.code === 'UNAVAILABLE') throw refusal;
    }
  }
  return found.length;
}
