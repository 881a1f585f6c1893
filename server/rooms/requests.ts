import { ParlourError } from '../../shared/protocol/errors.js';
import type { Joined, Role } from '../../shared/protocol/index.js';
import type { Viewer } from './audience.js';
import { actorOf, play, type Move } from './moves.js';
import type { Lane } from './queue.js';
import { Collision, type Room } from './room.js';
import { askRematch, sit, vacate } from './seating.js';
import { seatOf } from './table.js';
import { pause } from './time.js';
import { viewRoom } from './views.js';

export interface Arrival {
  viewer: Viewer;
  as: Role;
  name?: string;
  /** Called in the same instant that updates begin, so that none can come before it. */
  welcome: (joined: Joined, room: Room) => void;
}

/** The action that this one follows is not stored. That is no fault of the server's. */
export class OutOfOrder extends ParlourError {
  constructor() {
    super(
      'UNAVAILABLE',
      'The action that this one follows is not stored. Send them again in order.',
    );
  }
}

/** Gives the `seq` of the action, which is the first answer again if its id was applied before. */
export function act(room: Room, owner: string | null, move: Move): Promise<number> {
  return room.queue.run(laneOf(room, owner), async () => {
    try {
      if (move.follows !== undefined) await checkFollows(room, owner, move.follows);
      return await room.change((table, now) => play(table, actorOf(table, owner), move, now));
    } catch (error) {
      // A resent action ends up here either way: the unique key stops it, or the game refuses it.
      const actor = actorOf(room.table, owner);
      if (actor === null || isOutage(error)) throw error;
      const first = await room.services.store.findAction(room.id, actor, JSON.stringify(move.id));
      if (first === undefined) throw error;
      return first;
    }
  });
}

export async function join(room: Room, { viewer, as, name, welcome }: Arrival): Promise<void> {
  const { owner } = viewer;
  const admit = (): void => {
    const { table, services } = room;
    const seat = as === 'spectator' ? null : seatOf(table, owner);
    const joined = { seat, room: viewRoom(table.game, table, seat), now: services.time.now() };
    room.audience.add(viewer, seat);
    welcome(joined, room);
  };

  const own = seatOf(room.table, owner);
  const renames =
    own !== null && name !== undefined && name !== room.table.summary.seats[own]?.name;
  const settled = room.table.header.open || (own !== null && room.table.head.status !== 'waiting');
  if (as !== 'player' || (settled && !renames)) return room.refresh().then(admit);

  return room.queue.run(laneOf(room, owner), async () => {
    if (room.table.header.seekKey !== null) await vacateAbsent(room, owner);
    // Renaming must not be a way to fill an opponent's room.
    const mayRename = own === null || !room.halfFull;
    await room.change((table, now) => sit(table, owner, mayRename ? name : undefined, now));
    admit();
  });
}

/** Stops the updates. A player's last tab on this server also frees a seat in a waiting room. */
export async function leave(room: Room, viewer: Viewer, keepSeat: boolean): Promise<void> {
  const { owner } = viewer;
  const watchedOnly = room.audience.seatOf(viewer) === null;
  room.audience.remove(viewer);
  if (keepSeat || watchedOnly || owner === null || room.table.head.status !== 'waiting') return;
  await room.queue.run(laneOf(room, owner), () =>
    room.change((table, now) => {
      const seat = seatOf(table, owner);
      return seat === null || room.audience.here.seats.includes(seat)
        ? null
        : vacate(table, [owner], now);
    }),
  );
}

export async function rematch(room: Room, owner: string | null): Promise<void> {
  await room.queue.run(laneOf(room, owner), () =>
    room.change((table, now) => askRematch(table, owner, now)),
  );
}

async function checkFollows(room: Room, owner: string | null, follows: string): Promise<void> {
  const actionId = JSON.stringify(follows);
  // This copy may not have heard of the seat yet.
  if (actorOf(room.table, owner) === null) await room.change(() => null);
  const actor = actorOf(room.table, owner);
  if (actor === null || room.latestActionIds.get(actor) === actionId) return;
  if ((await room.services.store.findAction(room.id, actor, actionId)) === undefined) {
    throw new OutOfOrder();
  }
}

/** Nobody is matched with someone who has gone. */
async function vacateAbsent(room: Room, newcomer: string | null): Promise<void> {
  const { peers, time } = room.services;
  const findAbsent = async (): Promise<string[]> => {
    await room.change(() => null);
    const { seats, status } = room.table.summary;
    const [elsewhere] = (status === 'waiting' && (await peers.occupancy([room.id]))) || [];
    if (!elsewhere) return [];
    const online = [...room.audience.here.seats, ...elsewhere.seats];
    return seats.flatMap((seat, index) =>
      seat?.owner && seat.owner !== newcomer && !online.includes(index) ? [seat.owner] : [],
    );
  };

  let absent = await findAbsent();
  if (absent.length > 0 && peers.lagMs > 0) {
    // Word of someone who has just sat down elsewhere may still be on its way.
    await pause(time, peers.lagMs);
    const suspects = absent;
    absent = (await findAbsent()).filter((owner) => suspects.includes(owner));
  }
  if (absent.length > 0) await room.change((table, now) => vacate(table, absent, now));
}

function laneOf(room: Room, owner: string | null): Lane {
  return seatOf(room.table, owner) ?? 'guests';
}

function isOutage(error: unknown): boolean {
  if (error instanceof Collision || error instanceof OutOfOrder) return false;
  return error instanceof ParlourError && error.code === 'UNAVAILABLE';
}
