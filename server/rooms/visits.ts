import type { Joined, Role } from '../../shared/protocol/index.js';
import { isPaused } from '../../shared/room/clock.js';
import type { Sit } from '../../shared/room/commands.js';
import { isHosted, seatOf, type Person } from '../../shared/room/people.js';
import { clockKeepers } from '../../shared/room/roll-call.js';
import { isMissed } from '../../shared/room/seating.js';
import type { Viewer } from './announcement.js';
import type { Room } from './room.js';
import { pause } from './time.js';

export interface Arrival {
  viewer: Viewer;
  as: Role;
  name?: string;
  patches?: boolean;
  had?: Sit['had'];
  matched?: boolean;
  /** Called in the same instant that updates begin, so that none can come before it. */
  welcome: (joined: Joined, room: Room) => void;
}

export async function join(room: Room, arrival: Arrival): Promise<void> {
  const { viewer, as, name, patches = false, had, matched, welcome } = arrival;
  const { owner, guest } = viewer;
  const admit = (): void => welcome(room.audience.admit(viewer, as !== 'spectator', patches), room);
  const { game, document } = room.snapshot;
  // This join may have to undo what the copy does not show yet: a pause, or the loss of a seat.
  const mayHaveLeft = as === 'player' && document.minSeats !== undefined;
  if (mayHaveLeft || game.pauseWhenEmpty) await room.read();
  if (!changesSeats(room, arrival)) {
    if (startsClock(room, arrival)) await room.submit({ type: 'resume' }, { onDone: admit });
    else await room.read(admit);
    return;
  }

  if (room.snapshot.header.seekKey !== null) await freeAbsent(room, viewer);
  // Or an address could lay in waiting rooms, and start them however much it has stored.
  if (wouldStart(room, viewer))
    await room.services.accounts?.checkCredit(room.snapshot.header.creator);
  // In the same turn, or the next command could take the new seat for an absent player's.
  const returning = as === 'returning';
  await room.submit(
    { type: 'sit', owner, guest, name, had, returning, matched },
    { onDone: admit },
  );
}

function wouldStart({ snapshot: { document } }: Room, person: Person): boolean {
  const free = document.seats.filter((seat) => seat === null);
  const startsWhenFull = document.status === 'waiting' && !isHosted(document);
  return startsWhenFull && free.length === 1 && seatOf(document, person) === null;
}

/** Someone who only comes back is let in like a reader, even while nothing can be stored. */
function changesSeats({ snapshot: { header, document } }: Room, arrival: Arrival): boolean {
  const { viewer, as, name } = arrival;
  if (as === 'spectator' || header.open) return false;
  const seat = document.seats[seatOf(document, viewer) ?? -1];
  if (!seat || (as === 'player' && document.status === 'waiting')) return as === 'player';
  const renamed = name !== undefined && name !== seat.name;
  if (document.status === 'finished') return renamed && as === 'player';
  return renamed || seat.owner !== viewer.owner || isMissed(seat);
}

function startsClock({ snapshot: { document } }: Room, { viewer, as }: Arrival): boolean {
  if (!isPaused(document)) return false;
  const seat = as === 'spectator' ? null : seatOf(document, viewer);
  return clockKeepers(document).includes(seat ?? 'anybody');
}

/** Stops the updates. A player's last tab on this server also frees a seat in a waiting room. */
export async function leave(room: Room, viewer: Viewer, keepSeat: boolean): Promise<void> {
  const { owner, guest } = viewer;
  const watchedOnly = room.audience.seatOf(viewer) === null;
  room.audience.remove(viewer);
  if (keepSeat || watchedOnly || owner === null) return;
  if (room.snapshot.document.status === 'waiting')
    await room.submit({ type: 'leave', owner, guest });
}

/** Nobody is matched with someone who has gone. */
async function freeAbsent(room: Room, newcomer: Person): Promise<void> {
  const { peers, time } = room.services;
  const findAbsent = async (): Promise<string[]> => {
    const { document } = await room.read();
    const { seats, status } = document;
    const [elsewhere] = (status === 'waiting' && (await peers.occupancy([room.id]))) || [];
    if (!elsewhere) return [];
    const online = [
      ...room.audience.roster.here.seats,
      ...elsewhere.seats,
      seatOf(document, newcomer),
    ];
    return seats.flatMap((seat, index) =>
      seat?.owner && !online.includes(index) ? [seat.owner] : [],
    );
  };

  let absent = await findAbsent();
  if (absent.length > 0 && peers.lagMs > 0) {
    // Word of someone who has just sat down elsewhere may still be on its way.
    await pause(time, peers.lagMs);
    const suspects = absent;
    absent = (await findAbsent()).filter((owner) => suspects.includes(owner));
  }
  for (const owner of absent) await room.submit({ type: 'leave', owner });
}
