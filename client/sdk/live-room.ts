import type { ParlourError } from '../../shared/protocol/errors.js';
import type {
  ActionOf,
  BotLevel,
  Game,
  OptionsOf,
  SignalInputOf,
  ViewOf,
} from '../../shared/game/game.js';
import type {
  Presence,
  Requests,
  Room,
  Seat,
  Signal,
  Status,
  Update,
} from '../../shared/protocol/index.js';
import { ignore } from './abort.js';
import type { Place } from './feed.js';
import { Handle } from './handle.js';
import { readHistory } from './history.js';
import type { Places } from './places.js';
import { toPredictor, type Predict, type Predictor } from './predictor.js';
import { randomId } from './token.js';

/**
 * A room that this client has joined. It stays current through drops and server restarts. Its
 * methods need no `this`, so it can be taken apart, or put behind a proxy.
 */
export interface LiveRoom<G extends Game = Game> {
  /** The whole room as plain data: a new object after every change, and else the same one. */
  readonly snapshot: Room<G>;
  readonly id: string;
  readonly options: OptionsOf<G>;
  readonly state: ViewOf<G>;
  /** `state` with this handle's unanswered actions played on it, if it was given a `predict`. */
  readonly predicted: ViewOf<G>;
  readonly seq: number;
  readonly status: Status;
  readonly seats: (Seat | null)[];
  /** This client's seat, or `null` if it watches. */
  readonly seat: number | null;
  /** Whether this client hosts the room, seated or not. */
  readonly host: boolean;
  /** Whether the host has removed this client, which can then only watch. */
  readonly removed: boolean;
  readonly presence: Presence;
  /** False while the connection is being restored. */
  readonly connected: boolean;
  /** Why no more updates will come: the room was left or deleted, or the client closed. */
  readonly ended: ParlourError | null;
  /** The time as the game's rules have it: the server's, less any pauses. */
  now: () => number;
  /** Calls back after any field of this room has changed. Returns a function that stops it. */
  onChange: (listener: () => void) => () => void;
  /** Calls back with each live update. `history` has those that a drop made this client miss. */
  onUpdate: (listener: (update: Update<G>) => void) => () => void;
  /** Calls back with each signal from another connection. Returns a function that stops it. */
  onSignal: (listener: (signal: Signal<G>) => void) => () => void;
  /**
   * The stored updates after `after` up to the current one, or the first `limit` of them. They are
   * as a spectator saw them, or as this seat did.
   */
  history: (after?: number, options?: { asSeat?: boolean; limit?: number }) => Promise<Update<G>[]>;
  /**
   * Resolves with the action's `seq` once it is stored, resending it under one id for as long as
   * that takes. With `after`, it is refused as `STALE` if the room has moved past that `seq`.
   */
  act(action: ActionOf<G>, options?: { after?: number }): Promise<number>;
  /** Takes a free seat, or renames the seat that this client has. */
  sit: (name?: string) => Promise<void>;
  /**
   * Sends a signal to the room's other connections, once or not at all. The promise tells of a
   * refusal, and may be ignored.
   */
  signal(data: SignalInputOf<G>): Promise<void>;
  /** Gives up one's own seat, whatever other tabs are using it. The host can remove anyone. */
  remove: (seat: number) => Promise<void>;
  /** For the host: starts the game with those who have sat down. */
  start: () => Promise<void>;
  /** For the host: gives a bot a free seat, or in mid-game that of a player who is offline. */
  seatBot: (seat: number, level: BotLevel) => Promise<void>;
  /**
   * Once the host or every player has asked, `snapshot.next` names the new room. `want: false` withdraws one's
   * own request, and declines the others'.
   */
  rematch: (options?: { want?: boolean }) => Promise<void>;
  /** Stops the updates. In a room that still waits it frees the seat, unless told to keep it. */
  leave: (options?: { keepSeat?: boolean }) => Promise<void>;
}

const handles = new WeakMap<object, Handle>();

/** For Parlour's own page, which learns a room's game only by joining it. */
export function predictIn(room: LiveRoom, predict: Predict): void {
  handles.get(room)?.prediction.use(toPredictor(predict));
}

/** The caller knows the room's game, which nothing here could check. */
export function liveRoom<G extends Game>(
  places: Places,
  place: Place,
  predictor?: Predictor,
): LiveRoom<G>;
export function liveRoom(places: Places, place: Place, predictor?: Predictor): LiveRoom {
  const handle = new Handle(places, place);
  const { roomId } = place.feed;
  if (predictor) handle.prediction.use(predictor);

  async function changeSeats<Name extends 'room:remove' | 'room:bot' | 'room:start'>(
    name: Name,
    request: Requests[Name]['payload'],
  ): Promise<void> {
    const { feed } = handle;
    await feed.link.persist(() => feed.link.ask(name, request));
    // A feed that has lost its seat joins again, and only then shows that.
    await feed.obstacle;
  }

  async function signal(data: unknown): Promise<void> {
    if (handle.ended) throw handle.ended;
    await handle.feed.link.ask('room:signal', { roomId, data });
  }

  const room: LiveRoom = {
    id: roomId,
    get snapshot() {
      return handle.snapshot;
    },
    get options() {
      return handle.sight.room.options;
    },
    get state() {
      return handle.sight.room.state;
    },
    get predicted() {
      return handle.prediction.state;
    },
    get seq() {
      return handle.sight.room.seq;
    },
    get status() {
      return handle.sight.room.status;
    },
    get seats() {
      return handle.sight.room.seats;
    },
    get seat() {
      return handle.sight.seat;
    },
    get host() {
      return handle.sight.host;
    },
    get removed() {
      return handle.sight.removed ?? false;
    },
    get presence() {
      return handle.sight.presence;
    },
    get connected() {
      return handle.sight.connected;
    },
    get ended() {
      return handle.ended;
    },
    now: () => handle.now(),
    onChange: (listener) => handle.changes.on(listener),
    onUpdate: (listener) => handle.updates.on(listener),
    onSignal: (listener) => handle.signals.on(listener),
    history(after = -1, { asSeat = false, limit = Infinity } = {}) {
      const { room, seat } = handle.sight;
      const until = Math.min(room.seq, Math.max(after, -1) + limit);
      const stretch = { roomId, after, until, asSeat: asSeat && seat !== null };
      return readHistory(handle.feed.link, stretch);
    },
    act: (action, { after } = {}) =>
      handle.actions.send({ roomId, id: randomId(8), action, after }),
    sit: (name) => handle.sit(name),
    signal(data) {
      const sent = signal(data);
      sent.catch(ignore);
      return sent;
    },
    remove: (seat) => changeSeats('room:remove', { roomId, seat, after: handle.sight.room.seq }),
    start: () => changeSeats('room:start', { roomId }),
    seatBot: (seat, level) =>
      changeSeats('room:bot', { roomId, seat, level, after: handle.sight.room.seq }),
    async rematch({ want = true } = {}) {
      const { link } = handle.feed;
      const ask = (): Promise<object> => link.ask('room:rematch', { roomId, want });
      // Sent late or twice, a no could turn down a request that the player has not seen.
      await (want ? link.persist(ask) : ask());
    },
    leave: ({ keepSeat = false } = {}) => handle.leave(keepSeat),
  };
  handles.set(room, handle);
  return room;
}
