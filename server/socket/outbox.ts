import type { Socket } from 'socket.io';
import { SIZES } from '../limits/limits.js';
import type { Message } from '../rooms/views.js';

/** Sends to one client. Socket.IO would buffer without end for a reader that has stopped. */
export class Outbox {
  #unreadBytes = 0;
  #unreadMessages = 0;

  constructor(private readonly socket: Socket) {
    socket.conn.on('drain', () => {
      this.#unreadBytes = 0;
      this.#unreadMessages = 0;
    });
  }

  send({ event, json }: Message): void {
    if (this.#admit(json.length)) this.socket.emit(event, JSON.parse(json));
  }

  answer(acknowledge: (answer: object) => void, answer: object): void {
    if (this.#admit(JSON.stringify(answer).length)) acknowledge(answer);
  }

  /** Closes the transport rather than the socket, so that the client comes back. */
  drop(): void {
    this.socket.conn.close(true);
  }

  #admit(bytes: number): boolean {
    this.#unreadBytes += bytes;
    const keepsUp =
      ++this.#unreadMessages <= SIZES.unreadMessages && this.#unreadBytes <= SIZES.unreadBytes;
    if (!keepsUp) this.drop();
    return keepsUp;
  }
}
