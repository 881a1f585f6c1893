import type { Room } from '../../../shared/protocol/index.js';

/**
 * Everyone who sat in this waiting room has gone: a cancelled invitation or quick match. A hosted
 * room is never that, since its host needs no seat.
 */
export const isDeserted = ({ status, seq, seats, minSeats, seeking }: Room): boolean =>
  status === 'waiting' &&
  (minSeats === undefined || seeking) &&
  seq > 0 &&
  seats.every((seat) => seat === null || seat.bot);
