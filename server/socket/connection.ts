import { ParlourError } from '../../shared/protocol/errors.js';
import type { Joined } from '../../shared/protocol/index.js';
import type { Message, Viewer } from '../rooms/announcement.js';
import { Queue } from '../rooms/queue.js';
import type { Room } from '../rooms/room.js';
import type { Wire } from './wire.js';

/** One connected client, and the rooms that it has joined. */
export class Connection implements Viewer {
  readonly #rooms = new Set<Room>();
  #closed = false;
  readonly visits = new Queue();
  readonly reads = new Queue();

  constructor(
    readonly id: string,
    readonly address: string,
    readonly owner: string | null,
    readonly wire: Wire,
  ) {}

  send(message: Message): void {
    this.wire.send(message);
  }

  drop(): void {
    this.wire.drop();
  }

  get closed(): boolean {
    return this.#closed;
  }

  checkSpace(limit: number, room?: Room): void {
    if (this.#rooms.size < limit || (room && this.#rooms.has(room))) return;
    throw new ParlourError(
      'RATE_LIMITED',
      `One connection may be in at most ${limit} rooms: leave one first.`,
    );
  }

  /** Makes the last step of a join, for a client that may have gone in the meantime. */
  welcome(reply: (joined: Joined) => void): (joined: Joined, room: Room) => void {
    return (joined, room) => {
      if (this.#closed) room.audience.remove(this);
      else this.#rooms.add(room);
      reply(joined);
    };
  }

  forget(room: Room): void {
    this.#rooms.delete(room);
  }

  close(): void {
    this.#closed = true;
    for (const room of this.#rooms) room.audience.remove(this);
    this.#rooms.clear();
  }
}
