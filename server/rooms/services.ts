import type { Logger } from 'pino';
import type { BotLevel, Game } from '../../shared/game/game.js';
import type { Store } from '../store/store.js';
import type { GroupCommit } from '../store/group-commit.js';
import type { Peers } from './peers.js';
import type { Time } from './time.js';

export interface Bots {
  plays(gameId: string): boolean;
  choose(gameId: string, turn: { view: unknown; seat: number; level: BotLevel }): Promise<unknown>;
}

/** All that rooms need from the world, so that a simulation can stand in for it. */
export interface Services {
  games: ReadonlyMap<string, Game>;
  store: Store;
  commits: GroupCommit;
  peers: Peers;
  bots: Bots;
  time: Time;
  log: Logger;
  limits: { entriesPerRoom: number; queuedPerSeat: number };
}
