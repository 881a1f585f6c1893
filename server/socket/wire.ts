import type { Socket } from 'socket.io';
import type { SizeNotice } from '../../shared/protocol/index.js';
import { SIZES } from '../limits/limits.js';
import type { Message } from '../rooms/announcement.js';
import { DirectWire } from './direct.js';

/** What Socket.IO keeps for a waiting packet, besides its text. */
const PACKET_OVERHEAD_BYTES = 200;
/** On a slow link, a longer message takes so long that a client could take it for silence. */
const NOTICE_FROM_LENGTH = 16_000;

/** The way back for an answer: Socket.IO's callback, or on the direct wire its number. */
export type Receipt = ((answer: object) => void) | number | undefined;

export interface Request {
  name: unknown;
  payload: unknown;
  receipt: Receipt;
}

/** One client's traffic. It drops a reader that has stopped, for whom Socket.IO would buffer for ever. */
export class Wire {
  #direct: DirectWire | null = null;
  /** What was given to Socket.IO since it last had nothing waiting. */
  #queuedBytes = 0;

  constructor(private readonly socket: Socket) {}

  listen(onRequest: (request: Request) => void): void {
    const { socket } = this;
    this.#direct = DirectWire.open(socket);
    if (this.#direct) {
      this.#direct.listen(({ id, data: [name, payload] }) =>
        onRequest({ name, payload, receipt: id }),
      );
      return;
    }
    socket.onAny((name: unknown, ...sent: unknown[]) => {
      const last = sent.at(-1);
      const receipt = isCallback(last) ? last : undefined;
      onRequest({ name, payload: sent[0] === receipt ? undefined : sent[0], receipt });
    });
    socket.conn.once('upgrade', () => {
      socket.offAny();
      this.listen(onRequest);
    });
  }

  send(message: Message): void {
    if (message.volatile && this.#unreadBytes > SIZES.unreadBeforeSignal) return;
    if (!this.#keepsUp()) return;
    this.#giveNotice(message.json);
    if (this.#direct?.clear) {
      this.#direct.send(message);
      return;
    }
    this.#queue(message.json);
    this.socket.emit(message.event, JSON.parse(message.json));
  }

  answer(receipt: Receipt, answer: object): void {
    if (receipt === undefined || !this.#keepsUp()) return;
    const json = JSON.stringify(answer);
    this.#giveNotice(json);
    if (typeof receipt === 'number' && this.#direct?.clear) this.#direct.answer(receipt, json);
    else {
      this.#queue(json);
      if (typeof receipt === 'number') this.socket.conn.write(`3${receipt}[${json}]`);
      else receipt(answer);
    }
  }

  /** Closes the transport rather than the socket, so that the client comes back. */
  drop(): void {
    this.#direct?.flush();
    this.socket.conn.close(true);
    this.#direct?.destroy();
  }

  #giveNotice({ length }: string): void {
    if (length < NOTICE_FROM_LENGTH || this.socket.handshake.auth.sizeNotices !== true) return;
    this.send({ event: 'server:sending', json: JSON.stringify({ length } satisfies SizeNotice) });
  }

  get #unreadBytes(): number {
    return this.#queuedBytes + (this.#direct?.unsentBytes ?? 0);
  }

  #keepsUp(): boolean {
    if (!this.socket.connected) return false;
    const keepsUp = this.#unreadBytes <= SIZES.unreadBytes;
    if (!keepsUp) this.drop();
    return keepsUp;
  }

  #queue(json: string): void {
    this.#direct?.flush();
    if (this.#queuedBytes === 0) this.socket.conn.once('drain', () => (this.#queuedBytes = 0));
    this.#queuedBytes += json.length + PACKET_OVERHEAD_BYTES;
  }
}

function isCallback(value: unknown): value is (answer: object) => void {
  return typeof value === 'function';
}
