import type { SharedDebts } from '../limits/accounts.js';
import type { CountShared } from '../limits/throttle.js';
import type { Peers } from '../rooms/peers.js';

/** What a server shares with the others, besides the database. */
export interface Cluster {
  peers: Peers;
  countShared?: CountShared;
  debts?: SharedDebts;
  close(): Promise<void>;
}
