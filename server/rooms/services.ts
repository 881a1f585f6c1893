import type { BotLevel, Game } from '../../shared/game/game.js';
import type { Chance } from '../../shared/room/commands.js';
import type { Snapshot } from '../../shared/room/log.js';
import type { Log } from '../app/log.js';
import type { GroupCommit } from '../store/group-commit.js';
import type { Store } from '../store/store.js';
import type { Peers } from './peers.js';
import type { Time } from './time.js';

/** Who waits for a bot's move. */
export type Urgency = 'player' | 'spectator' | 'nobody';

export interface BotRequest {
  /** Called when the thinking starts, so that the view is fresh. */
  turn(): { view: unknown; seat: number; level: BotLevel; now: number };
  urgency(): Urgency;
  /** The seat's last thought threw, or never ended. */
  suspect: boolean;
  /** Withdraws a request that is still waiting, which then fails with the signal's reason. */
  signal: AbortSignal;
}

export interface Bots {
  plays(gameId: string): boolean;
  choose(gameId: string, request: BotRequest): Promise<unknown>;
}

/** Holds a room's creator to account for what it stores. */
export interface Accounts {
  /** For the room's latest entry, which this server has just stored. */
  charge(room: Snapshot): void;
  /** Refuses a new room to a creator whose rooms have stored too much. */
  checkCredit(creator: string | null): Promise<void>;
}

/** All that rooms need from the world, so that a simulation can stand in for it. */
export interface Services {
  games: ReadonlyMap<string, Game>;
  store: Store;
  commits: GroupCommit;
  peers: Peers;
  bots: Bots;
  time: Time;
  chance: Chance;
  log: Log;
  limits: { bytesPerLog: number; queuedPerSeat: number };
  /** Left out when rate limits are lifted. */
  accounts?: Accounts;
  /** Tells the site of a finished room, if it wants to know. */
  report?: (room: Snapshot) => unknown;
}
