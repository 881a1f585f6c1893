import { readState, showState, versionOf } from '../game/referee.js';
import { copyOnto } from '../patch/copy.js';
import { Json } from '../patch/json.js';
import type { Room } from '../protocol/room.js';
import { publicMetadataSchema } from './document.js';
import type { Snapshot } from './log.js';
import { isPlaying } from './people.js';
import { turnIn } from './turn.js';

// All that leaves a room is made from these views, so nothing else needs to know what is secret.

/** A room at one entry, as its viewers see it. Each seat's view is made once. */
export class Views {
  /** `null` where everyone sees the state as it is stored. */
  readonly #bySeat: Map<number | null, Json> | null;
  readonly #earlier: Map<number | null, Json> | null;
  #turn: number[] | undefined;

  /** An entry that leaves the state alone keeps the views of the one `before` it. */
  constructor(
    readonly room: Snapshot,
    before?: Views,
  ) {
    const { game, document } = room;
    this.#earlier = before ? before.#bySeat : null;
    if (before?.room.document.state === document.state) this.#bySeat = before.#bySeat;
    else this.#bySeat = game.view || document.version !== versionOf(game) ? new Map() : null;
  }

  get asStored(): boolean {
    return this.#bySeat === null;
  }

  state(viewer: number | null): Json {
    if (!this.#bySeat) return this.room.document.state;
    const seat = pointOfView(this.room, viewer);
    let view = this.#bySeat.get(seat);
    if (!view) {
      const shown = viewState(this.room, seat);
      const earlier = this.#earlier?.get(seat)?.value;
      // A game that has not promised otherwise may fill the same object for the next seat.
      view = Json.ofValue(this.room.game.immutable ? shown : copyOnto(earlier, shown));
      this.#bySeat.set(seat, view);
    }
    return view;
  }

  /** In a game with secrets, who else may move can be one of them. */
  turn(viewer: number | null): number[] | undefined {
    this.#turn ??= turnIn(this.room);
    return this.#turn?.filter((seat) => !this.room.game.view || seat === viewer);
  }

  /** What `state` gives, inside its room. Nobody may change it. */
  whole(seat: number | null): Room {
    const [room, turn] = [roomAround(this.room, this.state(seat).value), this.turn(seat)];
    return turn ? { ...room, turn } : room;
  }
}

/** The game is never asked about a seat that it does not know yet, or that has left it. */
export function pointOfView({ document }: Snapshot, seat: number | null): number | null {
  if (seat === null || document.minSeats === undefined) return seat;
  return !document.gathering && isPlaying(document.seats[seat]) ? seat : null;
}

export function viewState(room: Snapshot, seat: number | null): unknown {
  const { game, document } = room;
  return showState(game, readState(game, document), pointOfView(room, seat));
}

/** It may share its state with the room, so whoever may change it needs a copy. */
export function viewRoom(room: Snapshot, seat: number | null): Room {
  return new Views(room).whole(seat);
}

export const asSpectator = (room: Snapshot): Room => viewRoom(room, null);

/** A list may reach people whom the code was never meant for. */
export const withoutCode = (room: Snapshot): Snapshot =>
  room.document.code === undefined
    ? room
    : { ...room, document: { ...room.document, code: undefined } };

/** With the game's whole state, for the site's own code. Like a view, it may be shared. */
export function revealRoom(room: Snapshot): Room {
  return roomAround(room, readState(room.game, room.document));
}

export function roomAround({ header, head, document }: Snapshot, state: unknown): Room {
  const options: unknown = JSON.parse(header.options);
  return {
    id: header.id,
    game: header.game,
    options,
    listed: header.listed,
    open: header.open,
    seeking: header.seekKey !== null && document.status === 'waiting',
    ...(document.reserved && { reserved: true }),
    createdAt: header.createdAt,
    seq: head.seq,
    at: head.at,
    status: document.status,
    state,
    ...publicMetadataSchema.parse(document),
  };
}
