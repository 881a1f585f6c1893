import { readCode } from '../../shared/protocol/codes.js';
import type { ParlourError } from '../../shared/protocol/errors.js';
import type { Game } from '../../shared/game/game.js';
import type {
  CreateRequest,
  MatchRequest,
  OwnRoom,
  Role,
  Room,
  RoomPage,
  RoomQuery,
  ServerInfo,
} from '../../shared/protocol/index.js';
import { unlessAborted } from './abort.js';
import type { CredentialSource } from './credential.js';
import { read, request, rootOf } from './http.js';
import { liveRoom, type LiveRoom } from './live-room.js';
import { Places } from './places.js';
import { toPredictor, type Predict } from './predictor.js';
import { keepToken, type TokenStorage } from './token.js';

export interface ConnectOptions {
  /** The secret that owns this player's seats. By default one is made, and kept in `storage`. */
  token?: string;
  /** The default is `localStorage` in a browser, and nothing elsewhere. */
  storage?: TokenStorage;
  /** For the server's `authenticate`. A function is asked for each connection and HTTP request. */
  credential?: CredentialSource;
  /** Sends cookies to a server on another origin, which has to list this one in its `origins`. */
  cookies?: boolean;
}

interface Abortable {
  /** Calls the request off: it rejects at once with the signal's reason, and leaves no seat. */
  signal?: AbortSignal;
}

interface Predicting<G extends Game> {
  /** Plays this client's actions ahead of the server, for the room's `predicted`. */
  predict?: Predict<G>;
}

export type JoinOptions<G extends Game> = { as: Role; name?: string } & Predicting<G>;
export type MatchOptions<G extends Game> = Omit<MatchRequest<G>, 'patches'> & Predicting<G>;

/**
 * One player's connection to a server. Refused requests reject with a `ParlourError`. Its methods
 * need no `this`, so it can be taken apart, or put behind a proxy.
 */
export interface Client {
  readonly token: string;
  readonly connected: boolean;
  /** Who the server takes this client for, or `null` for a guest. */
  readonly user: { name?: string } | null;
  /** Why the server has turned this client away, which then connects no more. */
  readonly refusal: ParlourError | null;
  /** Calls back when any of these three changes. Returns a function that stops it. */
  onChange: (listener: () => void) => () => void;
  /** Makes a room without joining it. Never resent, since that would make a second room. */
  create: <G extends Game = Game>(request: CreateRequest<G> & Abortable) => Promise<Room<G>>;
  join: <G extends Game = Game>(
    roomId: string,
    options: JoinOptions<G> & Abortable,
  ) => Promise<LiveRoom<G>>;
  /** The id of the room that a code leads to, in any letter case and with any spaces or dashes. */
  find: (code: string) => Promise<string>;
  /** Sits down with the next person who asks for the same game and options. */
  match: <G extends Game = Game>(request: MatchOptions<G> & Abortable) => Promise<LiveRoom<G>>;
  /** The newest rooms in which this player has a seat. */
  myRooms: () => Promise<OwnRoom[]>;
  /** All that this player has made or played in, newest first, a page at a time. */
  listMyRooms: (query?: { cursor?: string | null }) => Promise<RoomPage<OwnRoom<number | null>>>;
  /** Listed rooms, newest first. */
  listRooms: (query?: RoomQuery) => Promise<RoomPage>;
  /** With `schemas: false` it is much smaller, and has `{}` for each of the games' schemas. */
  info: (query?: { schemas?: boolean }) => Promise<ServerInfo>;
  /** Calls any JSON route of the server once, such as one that the site added. */
  request: <Result>(path: string, body?: object, signal?: AbortSignal) => Promise<Result>;
  close: () => void;
}

/** Connects to the Parlour at `url`, which may have a path prefix. */
export function connect(url: string | URL, options: ConnectOptions = {}): Client {
  const root = rootOf(url);
  const token = keepToken(options.token, options.storage);
  const { credential, cookies = false } = options;
  const places = new Places({ root, token, credential, cookies });
  const { link } = places;

  function create<G extends Game>(request: CreateRequest<G> & Abortable): Promise<Room<G>>;
  async function create({ signal, ...request }: CreateRequest & Abortable): Promise<Room> {
    const created = link.onceConnected(() => link.ask('room:create', request), signal);
    return (await unlessAborted(created, signal)).room;
  }

  return {
    token,
    get connected() {
      return link.connected;
    },
    get user() {
      return link.user;
    },
    get refusal() {
      return link.refusal;
    },
    onChange: (listener) => link.changes.on(listener),
    create,
    async join(roomId, { as, name, predict, signal }) {
      const predictor = predict === undefined ? undefined : toPredictor(predict);
      const claim = { role: as, name, keepSeat: as !== 'player' };
      return liveRoom(places, await places.join(roomId, claim, signal), predictor);
    },
    async find(code) {
      const path = `api/codes/${readCode(code)}`;
      return (await request<{ roomId: string }>(link.endpoint, path, {})).roomId;
    },
    async match({ predict, signal, ...request }) {
      const predictor = predict === undefined ? undefined : toPredictor(predict);
      return liveRoom(places, await places.match(request, signal), predictor);
    },
    async myRooms() {
      const { rooms } = await link.persist(() => link.ask('room:mine', {}));
      return rooms.filter((own): own is OwnRoom => own.seat !== null);
    },
    async listMyRooms({ cursor: from } = {}) {
      const query = { cursor: from, all: true };
      const { rooms, cursor } = await link.persist(() => link.ask('room:mine', query));
      return { rooms, cursor };
    },
    listRooms: (query = {}) => read(link, `api/rooms?${searchOf(query)}`),
    info: ({ schemas = true } = {}) => read(link, schemas ? 'info' : 'info?schemas=false'),
    request: (path, body, signal) => request(link.endpoint, path, { body, signal }),
    close: () => places.close(),
  };
}

function searchOf(query: RoomQuery): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries<unknown>({ ...query })) {
    if (value !== undefined)
      search.set(name, typeof value === 'string' ? value : JSON.stringify(value));
  }
  return search.toString();
}
