import { ParlourError } from '../../shared/protocol/errors.js';
import type { Joined } from '../../shared/protocol/index.js';
import { Queue } from '../../shared/queue.js';
import type { Caller } from '../app/caller.js';
import type { Message, Viewer } from '../rooms/announcement.js';
import type { Room } from '../rooms/room.js';
import type { Wire } from './wire.js';

/** One connected client, and the rooms that it has joined. */
export class Connection implements Viewer {
  readonly owner: string | null;
  readonly guest: string | null;
  readonly #rooms = new Map<string, Room>();
  #closed = false;
  readonly visits = new Queue();
  readonly reads = new Queue();

  constructor(
    readonly id: string,
    readonly caller: Caller,
    readonly wire: Wire,
  ) {
    this.owner = caller.owner;
    this.guest = caller.guest;
  }

  send(message: Message): void {
    this.wire.send(message);
  }

  drop(): void {
    this.wire.drop();
  }

  lostSeat(roomId: string): void {
    this.caller.stayToWatch(roomId).catch(() => this.#rooms.has(roomId) && this.drop());
  }

  get closed(): boolean {
    return this.#closed;
  }

  checkSpace(limit: number, roomId = ''): void {
    if (this.#rooms.size < limit || this.#rooms.has(roomId)) return;
    throw new ParlourError(
      'RATE_LIMITED',
      `One connection may be in at most ${limit} rooms: leave one first.`,
    );
  }

  /** Makes the last step of a join, for a client that may have gone in the meantime. */
  welcome(reply: (joined: Joined) => void): (joined: Joined, room: Room) => void {
    return (joined, room) => {
      if (this.#closed) room.audience.remove(this);
      else this.#rooms.set(room.id, room);
      reply(joined);
    };
  }

  forget(roomId: string): void {
    this.#rooms.delete(roomId);
  }

  close(): void {
    this.#closed = true;
    for (const room of this.#rooms.values()) room.audience.remove(this);
    this.#rooms.clear();
  }
}
