import type { Trust } from '../limits/address.js';
import type { Backlogs } from '../limits/backlogs.js';
import type { Counts } from '../limits/limits.js';
import type { Throttle } from '../limits/throttle.js';
import type { Services } from '../rooms/services.js';
import type { Gate } from './gate.js';
import type { Metrics } from './metrics.js';

/** What the socket and HTTP layers work with. It has no rooms, so that no route can pass the gate. */
export interface Context extends Pick<Services, 'games' | 'bots' | 'time' | 'log'> {
  gate: Gate;
  /** Whether the database takes writes. */
  healthy: () => Promise<boolean>;
  metrics: Metrics;
  trust: Trust;
  /** `null` when rate limits are lifted. */
  throttle: Throttle | null;
  counts: Counts;
  backlogs: Backlogs;
}
