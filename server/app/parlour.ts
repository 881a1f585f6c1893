import type { FastifyPluginAsync, FastifyPluginCallback } from 'fastify';
import type { ActionOf, Game, StateOf } from '../../shared/game/game.js';
import type { CreateRequest, Room, RoomPage, Status } from '../../shared/protocol/index.js';

// What a site's code and a game's routes can do. The package exports all of this file.

/** Someone whom the site knows. */
export interface User {
  /** Owns their seats on every device. No client sees it. */
  id: string;
  name?: string;
  /** In ms since 1970. Their connection is then dropped, and so authenticates again. */
  expiresAt?: number;
}

/** What the site can allow or forbid. */
export type Purpose = 'create' | 'sit' | 'watch' | 'list';

export interface NewRoom<G extends Game = Game> extends CreateRequest<G> {
  /** Groups rooms for `list`. A rematch inherits it. */
  collection?: string;
  /** The same key gives the same room. */
  key?: string;
  /** Users who are seated before they connect, from seat 0. Such a room has no rematch. */
  players?: User[];
  /** Any JSON. No client sees it. */
  data?: unknown;
}

export interface RoomFilter {
  game?: string;
  status?: Status;
  collection?: string;
  /** The default is `'newest'`. */
  order?: 'newest' | 'oldest';
  limit?: number;
  /** From the page before. */
  cursor?: string | null;
}

export interface ActionRequest<G extends Game = Game> {
  /** An open room needs none: the side to move acts. */
  seat?: number;
  action: ActionOf<G>;
  /** An action that is sent again under the same id counts once. */
  id?: string;
}

/** A room as a caller sees it. */
export interface CollectedRoom<G extends Game = Game> extends Room<G> {
  collection?: string;
}

/** A room with all its secrets. */
export interface WholeRoom<G extends Game = Game> extends Omit<CollectedRoom<G>, 'state'> {
  state: StateOf<G>;
  data?: unknown;
}

/** `app.parlour`. It is trusted: no hook or limit applies to it, and it sees every secret. */
export interface Parlour {
  create<G extends Game = Game>(request: NewRoom<G>): Promise<WholeRoom<G>>;
  /** The room as it is now, or as it was at a `seq`. */
  read<G extends Game = Game>(roomId: string, when?: { seq?: number }): Promise<WholeRoom<G>>;
  /** Resolves with the action's `seq` once it is stored. */
  act<G extends Game = Game>(roomId: string, request: ActionRequest<G>): Promise<number>;
  /** Unlisted rooms too. */
  list<G extends Game = Game>(filter?: RoomFilter): Promise<RoomPage<WholeRoom<G>>>;
  /** Ends a room, with a `null` result. One that has ended stays as it is. */
  close(roomId: string): Promise<void>;
}

/** `request.parlour`. It has the caller's hooks, limits and view, and does only what they could do. */
export interface CallersParlour extends Pick<Parlour, 'act' | 'close'> {
  /** Whom the limits count against, for a route that has limits of its own. */
  readonly address: string;
  create<G extends Game = Game>(request: NewRoom<G>): Promise<CollectedRoom<G>>;
  read<G extends Game = Game>(roomId: string, when?: { seq?: number }): Promise<CollectedRoom<G>>;
  list<G extends Game = Game>(filter?: RoomFilter): Promise<RoomPage<CollectedRoom<G>>>;
}

/** A game's own routes. Their schemas may be zod's or JSON Schema. */
export type GameRoutes = FastifyPluginAsync | FastifyPluginCallback;

declare module 'fastify' {
  interface FastifyInstance {
    parlour: Parlour;
  }
  interface FastifyContextConfig {
    /** For a game's route: what `allow` is asked before it runs. The default is `'watch'`. */
    parlourAsks?: Purpose | 'nothing';
  }
  interface FastifyRequest {
    parlour: CallersParlour;
  }
}
