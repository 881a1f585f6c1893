import type { ErrorBody } from './errors.js';
import type {
  ActionOf,
  BotLevel,
  EventOf,
  Game,
  OptionsInputOf,
  OptionsOf,
  ViewOf,
} from '../game/game.js';

export const MAX_NAME_LENGTH = 40;
export const MAX_REQUEST_BYTES = 16 * 1024;
export const MAX_UPDATES_PER_PAGE = 1000;
export const TOKEN_LENGTH = { min: 22, max: 128 };

export type Status = 'waiting' | 'playing' | 'finished';

export interface Seat {
  name: string;
  bot?: BotLevel;
  /** This player has asked for a rematch. */
  rematch?: true;
}

export interface Room<G extends Game = Game> {
  id: string;
  game: string;
  options: OptionsOf<G>;
  listed: boolean;
  /** Nobody owns a seat: anyone acts for the side to move. */
  open: boolean;
  /** A quick match that still waits for players. */
  seeking: boolean;
  seq: number;
  at: number;
  status: Status;
  seats: (Seat | null)[];
  state: ViewOf<G>;
  /** The room of the rematch. */
  next?: string;
}

export interface Update<G extends Game = Game> {
  roomId: string;
  seq: number;
  at: number;
  status: Status;
  state: ViewOf<G>;
  events: EventOf<G>[];
  seats?: (Seat | null)[];
  next?: string;
}

export interface Presence {
  roomId: string;
  online: boolean[];
  spectators: number;
}

/** `server:sending` comes ahead of a large message, if a client has asked with `auth.sizeNotices`. */
export interface SizeNotice {
  /** In characters of JSON. */
  length: number;
}

export interface CreateRequest<G extends Game = Game> {
  game: string;
  options?: OptionsInputOf<G>;
  listed?: boolean;
  open?: boolean;
  /** By seat number. */
  bots?: Record<string, BotLevel>;
}

/** `returning` gives back a seat that the token already owns, and otherwise watches. */
export type Role = 'player' | 'spectator' | 'returning';

export interface JoinRequest {
  roomId: string;
  as: Role;
  name?: string;
}

export interface MatchRequest<G extends Game = Game> {
  game: string;
  options?: OptionsInputOf<G>;
  name?: string;
}

export interface ActRequest<G extends Game = Game> {
  roomId: string;
  id: string;
  action: ActionOf<G>;
  after?: number;
  /** The id of an action that has to be stored before this one can be. */
  follows?: string;
}

export interface LeaveRequest {
  roomId: string;
  /** Keeps a seat in a room that still waits for players. */
  keepSeat?: boolean;
}

export interface Joined<G extends Game = Game> {
  seat: number | null;
  room: Room<G>;
  now: number;
}

export interface OwnRoom {
  room: Room;
  seat: number;
  yourTurn: boolean;
}

/** Every Socket.IO request, with its payload and the fields of its answer. */
export interface Requests<G extends Game = Game> {
  'room:create': { payload: CreateRequest<G>; answer: { room: Room<G> } };
  'room:join': { payload: JoinRequest; answer: Joined<G> };
  'room:match': { payload: MatchRequest<G>; answer: Joined<G> };
  'room:act': { payload: ActRequest<G>; answer: { seq: number } };
  'room:leave': { payload: LeaveRequest; answer: object };
  'room:rematch': { payload: { roomId: string }; answer: object };
  'room:mine': { payload: object; answer: { rooms: OwnRoom[] } };
  'server:time': { payload: object; answer: { now: number } };
}

export type Answer<Fields> = ({ ok: true } & Fields) | { ok: false; error: ErrorBody };

export type ClientEvents = {
  [Name in keyof Requests]: (
    payload: Requests[Name]['payload'],
    answer: (answer: Answer<Requests[Name]['answer']>) => void,
  ) => void;
};

export interface ServerEvents {
  'room:update': (update: Update) => void;
  'room:presence': (presence: Presence) => void;
}

export interface RoomQuery {
  game?: string;
  status?: Status;
  limit?: number;
  cursor?: string;
  /** Only unfinished rooms that somebody is in, or that moved a moment ago. */
  live?: boolean;
}

export interface RoomPage {
  rooms: Room[];
  cursor: string | null;
}

export interface GameInfo {
  id: string;
  bots: boolean;
  /** JSON Schema of the options. */
  options: Record<string, unknown>;
  /** JSON Schema of an action. */
  action: Record<string, unknown>;
}

export interface ServerInfo {
  name: string;
  version: string;
  games: string[];
  gameDetails: GameInfo[];
  /** False if the host has lifted the limits on rates and counts. */
  rateLimit: boolean;
  /** Where other people reach this server, if the host has said so. */
  publicUrl: string | null;
  /** Its address on the local network, told only to a page on the same machine. */
  networkUrl: string | null;
}
