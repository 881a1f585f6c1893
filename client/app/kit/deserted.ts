import type { Room } from '../../../shared/protocol/index.js';

/** Everyone who sat in this waiting room has gone: a cancelled invitation or quick match. */
export const isDeserted = ({ status, seq, seats }: Room): boolean =>
  status === 'waiting' && seq > 0 && seats.every((seat) => seat === null || seat.bot);
