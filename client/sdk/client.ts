import type { Game } from '../../shared/game.js';
import type {
  CreateRequest,
  Joined,
  MatchRequest,
  OwnRoom,
  Role,
  Room,
  RoomPage,
  RoomQuery,
  ServerInfo,
  Update,
} from '../../shared/protocol.js';
import { Link } from './link.js';
import { LiveRoom } from './live-room.js';
import { keepToken, type TokenStorage } from './token.js';

export interface ConnectOptions {
  /** The secret that owns this player's seats. By default one is made, and kept in `storage`. */
  token?: string;
  /** The default is `localStorage` in a browser, and nothing elsewhere. */
  storage?: TokenStorage;
}

/** One player's connection to a server. Refused requests reject with a `ParlourError`. */
export class Client {
  readonly token: string;
  readonly #link: Link;

  constructor(url: string | URL, { token, storage }: ConnectOptions) {
    const root = new URL(url);
    if (!root.pathname.endsWith('/')) root.pathname += '/';
    this.token = keepToken(token, storage);
    this.#link = new Link(root, this.token);
  }

  get connected(): boolean {
    return this.#link.socket.connected;
  }

  /** Calls back when `connected` changes. Returns a function that stops it. */
  onChange(listener: () => void): () => void {
    return this.#link.changes.on(listener);
  }

  /** Makes a room without joining it. Never resent, since that would make a second room. */
  async create<G extends Game = Game>(request: CreateRequest<G>): Promise<Room<G>> {
    const { room } = await this.#link.send<'room:create', G>('room:create', request);
    return room;
  }

  join<G extends Game = Game>(
    roomId: string,
    { as, name }: { as: Role; name?: string },
  ): Promise<LiveRoom<G>> {
    const request = { roomId, as, name };
    const ask = (): Promise<Joined<G>> => this.#link.send<'room:join', G>('room:join', request);
    this.#link.holds.add(request);
    return this.#enter(ask, as, name).finally(() => this.#link.holds.delete(request));
  }

  /** Sits down with the next person who asks for the same game and options. */
  match<G extends Game = Game>(request: MatchRequest<G>): Promise<LiveRoom<G>> {
    return this.#enter(
      () => this.#link.send<'room:match', G>('room:match', request),
      'player',
      request.name,
    );
  }

  /** The newest rooms in which this player has a seat. */
  async myRooms(): Promise<OwnRoom[]> {
    const { rooms } = await this.#link.persist(() => this.#link.send('room:mine', {}));
    return rooms;
  }

  /** Listed rooms, newest first. */
  listRooms(query: RoomQuery = {}): Promise<RoomPage> {
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries<unknown>({ ...query })) {
      if (value !== undefined)
        search.set(name, typeof value === 'string' ? value : JSON.stringify(value));
    }
    return this.#link.fetch(`api/rooms?${search.toString()}`);
  }

  info(): Promise<ServerInfo> {
    return this.#link.fetch('info');
  }

  /** Calls any JSON route of the server, such as one that the host added. */
  request<Result>(path: string, body?: object, signal?: AbortSignal): Promise<Result> {
    const headers = { 'content-type': 'application/json' };
    const post = body && { method: 'POST', headers, body: JSON.stringify(body) };
    return this.#link.fetch(path, { ...post, signal });
  }

  close(): void {
    this.#link.close();
  }

  /** Updates can arrive in the same read as the answer, before there is a room to take them. */
  async #enter<G extends Game>(
    ask: () => Promise<Joined<G>>,
    role: Role,
    name?: string,
  ): Promise<LiveRoom<G>> {
    const early: Update<G>[] = [];
    const keep = (update: Update<G>): number => early.push(update);
    this.#link.socket.on('room:update', keep);
    try {
      const joined = await this.#link.persist(ask);
      return new LiveRoom(this.#link, { ...joined, role, name, early });
    } finally {
      this.#link.socket.off('room:update', keep);
    }
  }
}

/** Connects to the Parlour at `url`, which may have a path prefix. */
export function connect(url: string | URL, options: ConnectOptions = {}): Client {
  return new Client(url, options);
}
