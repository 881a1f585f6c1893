import { ParlourError } from '../../shared/errors.js';
import type { ActionOf, Game, OptionsOf, ViewOf } from '../../shared/game.js';
import type { Joined, Presence, Role, Room, Seat, Status, Update } from '../../shared/protocol.js';
import { ActionLine } from './action-line.js';
import { Emitter } from './emitter.js';
import { readHistory } from './history.js';
import type { Link } from './link.js';
import { randomId } from './token.js';

interface Arrival<G extends Game> extends Joined<G> {
  role: Role;
  name?: string;
  early: Update<G>[];
}

/** A room that this client has joined. It stays current through drops and server restarts. */
export class LiveRoom<G extends Game = Game> {
  readonly #link: Link;
  readonly #actions: ActionLine;
  readonly #changes = new Emitter();
  readonly #updates = new Emitter<Update<G>>();
  readonly #detach: () => void;
  #room: Room<G>;
  #seat: number | null;
  #role: Role;
  #name: string | undefined;
  #presence: Presence;
  #joined = true;
  /** Updates that arrive during a rejoin, ahead of the room that they follow. */
  #held: Update<G>[] | null = null;
  #ended: ParlourError | null = null;

  constructor(link: Link, { room, seat, role, name, early }: Arrival<G>) {
    this.#link = link;
    this.#actions = new ActionLine(link);
    this.#room = room;
    this.#seat = seat;
    this.#role = role;
    this.#name = name;
    this.#presence = {
      roomId: room.id,
      online: room.seats.map((_, n) => n === seat),
      spectators: 0,
    };

    const onUpdate = (update: Update<G>): void => {
      if (update.roomId !== room.id) return;
      if (this.#held) this.#held.push(update);
      else this.#receive(update);
    };
    const onPresence = (presence: Presence): void => {
      if (presence.roomId !== room.id) return;
      this.#presence = presence;
      this.#changes.emit();
    };
    link.socket.on('room:update', onUpdate).on('room:presence', onPresence);
    const stopWatching = link.changes.on(() => {
      if (!link.socket.connected) void this.#rejoin();
    });
    const hold = { roomId: room.id };
    link.holds.add(hold);
    this.#detach = () => {
      link.holds.delete(hold);
      link.socket.off('room:update', onUpdate).off('room:presence', onPresence);
      stopWatching();
    };
    early.forEach(onUpdate);
    if (!link.socket.connected) void this.#rejoin();
  }

  /** The whole room as plain data. It is replaced on each change, never altered. */
  get snapshot(): Room<G> {
    return this.#room;
  }

  get id(): string {
    return this.#room.id;
  }

  get options(): OptionsOf<G> {
    return this.#room.options;
  }

  get state(): ViewOf<G> {
    return this.#room.state;
  }

  get seq(): number {
    return this.#room.seq;
  }

  get status(): Status {
    return this.#room.status;
  }

  get seats(): (Seat | null)[] {
    return this.#room.seats;
  }

  /** This client's seat, or `null` if it watches. */
  get seat(): number | null {
    return this.#seat;
  }

  get presence(): Presence {
    return this.#presence;
  }

  /** False while the connection is being restored. */
  get connected(): boolean {
    return this.#joined;
  }

  /** Why no more updates will come: the room was left or deleted, or the client closed. */
  get ended(): ParlourError | null {
    return this.#ended;
  }

  /** The server's clock. */
  now(): number {
    return this.#link.now();
  }

  /** Calls back after any field of this room has changed. Returns a function that stops it. */
  onChange(listener: () => void): () => void {
    return this.#changes.on(listener);
  }

  /** Calls back with each live update. `history` has those that a drop made this client miss. */
  onUpdate(listener: (update: Update<G>) => void): () => void {
    return this.#updates.on(listener);
  }

  /** The stored updates after `after` up to the current one, as a spectator saw them. */
  history(after = -1): Promise<Update<G>[]> {
    return readHistory(this.#link, this.id, after, this.seq);
  }

  /**
   * Resolves with the action's `seq` once it is stored, resending it under one id for as long as
   * that takes. With `after`, it is refused as `STALE` if the room has moved past that `seq`.
   */
  act(action: ActionOf<G>, { after }: { after?: number } = {}): Promise<number> {
    return this.#actions.send({ roomId: this.id, id: randomId(8), action, after });
  }

  /** Takes a free seat, or renames the seat that this client has. */
  async sit(name?: string): Promise<void> {
    await this.#join('player', name);
  }

  /** Once every player has asked, `snapshot.next` names the new room. */
  async rematch(): Promise<void> {
    await this.#link.persist(() => this.#link.send('room:rematch', { roomId: this.id }));
  }

  /** Stops the updates. In a room that still waits it frees the seat, unless told to keep it. */
  async leave({ keepSeat }: { keepSeat?: boolean } = {}): Promise<void> {
    if (this.#ended) return;
    this.#end(new ParlourError('NOT_FOUND', 'You have left this room.'));
    await this.#link.persist(async () => {
      if ([...this.#link.holds].some(({ roomId }) => roomId === this.id)) return;
      await this.#link.send('room:leave', { roomId: this.id, keepSeat });
    });
  }

  #receive(update: Update<G>): void {
    if (update.seq <= this.seq) return;
    const { seq, at, status, state, seats = this.seats, next = this.#room.next } = update;
    const seeking = this.#room.seeking && status === 'waiting';
    this.#room = { ...this.#room, seq, at, status, state, seats, seeking, ...(next && { next }) };
    this.#updates.emit(update);
    this.#changes.emit();
    // A quick match frees the seat of a player who seemed to have gone.
    if (this.#seat !== null && !seats[this.#seat]) void this.#rejoin();
  }

  async #join(as: Role, name?: string): Promise<void> {
    const request = { roomId: this.id, as, name };
    const { room, seat } = await this.#link.persist(() =>
      this.#link.send<'room:join', G>('room:join', request),
    );
    if (this.#ended) return;
    // An update may have overtaken this answer on its way here.
    if (room.seq >= this.seq) this.#room = room;
    this.#seat = seat;
    this.#role = as;
    this.#name = name ?? this.#name;
    this.#joined = true;
    this.#changes.emit();
  }

  async #rejoin(): Promise<void> {
    if (this.#held) return;
    const held: Update<G>[] = (this.#held = []);
    this.#joined = false;
    this.#changes.emit();
    // A seat that is still ours keeps its name, which another tab may have changed.
    const name = this.#room.seeking ? this.#name : undefined;
    try {
      await this.#join(this.#role, name).catch((error: unknown) => {
        if (error instanceof ParlourError && error.code === 'ROOM_FULL')
          return this.#join('spectator');
        throw error;
      });
    } catch (error) {
      if (!(error instanceof ParlourError)) throw error;
      this.#end(error);
    }
    this.#held = null;
    for (const update of held) this.#receive(update);
  }

  #end(reason: ParlourError): void {
    this.#ended ??= reason;
    this.#joined = false;
    this.#detach();
    this.#changes.emit();
  }
}
