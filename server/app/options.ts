import type { IncomingHttpHeaders } from 'node:http';
import type { Game } from '../../shared/game/game.js';
import type { HostedGame } from '../games/built-in.js';
import type { TrustProxy } from '../limits/address.js';
import type { Purpose, User, WholeRoom } from './parlour.js';

// How a site sets Parlour up. The package exports all of this file.

/** What a connection or an HTTP request says of who is behind it. */
export interface Credentials {
  /** `auth.credential` on a socket, and the bearer token over HTTP. */
  credential: string | undefined;
  /** It has no `cookie` if a page on a foreign origin is behind the request. */
  headers: IncomingHttpHeaders;
}

/** A room with all its secrets, and its users' ids by seat: `null` for a guest, a bot or nobody. */
export interface RoomWithUsers {
  room: WholeRoom;
  users: (string | null)[];
}

/** What someone wants to do. It has a room if there is one yet. */
export interface Attempt extends Partial<RoomWithUsers> {
  /** What `authenticate` gave, or `null` for a guest. */
  user: User | null;
  to: Purpose;
  game?: string;
  options?: unknown;
  /** The list is of the caller's own rooms. */
  own?: true;
}

export interface ServerOptions {
  /** The games to offer. The default is the built-in ones. */
  games?: (Game | HostedGame)[];
  /** A SQLite file, or a `postgres://` URL. */
  database?: string;
  /** A `redis://` URL, which joins this server to the others on the same PostgreSQL. */
  redis?: string;
  /** A folder with an `index.html`, to serve in place of Parlour's own page. */
  page?: string;
  /** What invite links and QR codes carry. */
  publicUrl?: string;
  trustProxy?: TrustProxy;
  /** `false` lifts every limit on rates and counts. */
  rateLimit?: boolean;
  /** Deletes rooms that have been idle for this long. The default keeps them. */
  retentionMs?: number;
  logLevel?: string;
  /** Gives the user, or `null` for a guest. It refuses by throwing a `ParlourError`. */
  authenticate?: (credentials: Credentials) => User | null | Promise<User | null>;
  /** Anything but `true` is `FORBIDDEN`. */
  allow?: (attempt: Attempt) => boolean | undefined | Promise<boolean | undefined>;
  /** Called for each finished room until it has resolved once, and so perhaps more than once. */
  onFinished?: (finished: RoomWithUsers) => unknown;
  /** Other origins whose pages may send cookies. */
  origins?: string[];
}

export interface PluginOptions extends ServerOptions {
  /** The path that everything is served under, such as `/play`. */
  prefix?: string;
}
