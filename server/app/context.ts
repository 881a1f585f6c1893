import type { Trust } from '../limits/address.js';
import type { Counts } from '../limits/limits.js';
import type { Throttle } from '../limits/throttle.js';
import type { Metrics } from './metrics.js';
import type { Rooms } from '../rooms/rooms.js';

/** What the socket and HTTP layers work with. */
export interface Context {
  rooms: Rooms;
  metrics: Metrics;
  trust: Trust;
  /** `null` when rate limits are lifted. */
  throttle: Throttle | null;
  counts: Counts;
}
