import type { Seat } from '../../../shared/protocol/index.js';
import type { LiveRoom } from '../../sdk/index.js';

/** Who is in a room, whatever its game. */
export type Company = Pick<LiveRoom, 'seats' | 'seat' | 'host' | 'presence'>;

/** The people who play and are online, in the order of their seats. */
export const peopleOnline = ({ seats, seat: own, presence }: Company): Seat[] =>
  seats.flatMap((seat, n) =>
    seat && !seat.bot && !seat.left && (n === own || presence.online[n]) ? seat : [],
  );

/** The player who may start the game and its rematch: the host, or their deputy while they are away. */
export const leaderOf = (room: Company): Seat | undefined =>
  room.presence.hostAway
    ? peopleOnline(room)[0]
    : (room.seats.find((seat) => seat?.host) ?? undefined);

/** Whether this viewer may. */
export const leads = (room: Company): boolean =>
  room.host || (room.seat !== null && room.seats[room.seat] === leaderOf(room));
