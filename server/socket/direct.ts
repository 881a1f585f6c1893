import { Socket as NetSocket } from 'node:net';
import type { Socket } from 'socket.io';
import type { Message } from '../rooms/announcement.js';

// The only file that reaches below Socket.IO's public API, which is why its version is pinned.
// It frames an update once for all viewers, and gives each client one write per turn.

const OPEN = 1;
const FINAL_TEXT_FRAME = 0x81;

interface Internals {
  onevent(packet: { id?: number; data: unknown[] }): void;
  conn: { writeBuffer: unknown[]; transport: { socket: WebSocket } };
}

interface WebSocket {
  readyState: number;
  _socket: NetSocket;
}

export class DirectWire {
  /** Finished frames, one character to a byte. */
  #pending = '';

  // Kept at hand: with many clients, each step of the way to them is a cache miss.
  readonly #conn: Internals['conn'];
  readonly #webSocket: WebSocket;
  readonly #tcp: NetSocket;

  private constructor(private readonly socket: Internals) {
    this.#conn = socket.conn;
    this.#webSocket = socket.conn.transport.socket;
    this.#tcp = this.#webSocket._socket;
  }

  /** `null` for a client that polls, or if Socket.IO is not as this file knows it. */
  static open(socket: Socket): DirectWire | null {
    const candidate: unknown = socket;
    return hasInternals(candidate) ? new DirectWire(candidate) : null;
  }

  /** False while Socket.IO has packets of its own waiting, which must not be overtaken. */
  get clear(): boolean {
    return this.#conn.writeBuffer.length === 0;
  }

  get unsentBytes(): number {
    return this.#tcp.writableLength;
  }

  /** Takes over the parsed requests, in order to learn the number of each acknowledgement. */
  listen(onRequest: Internals['onevent']): void {
    this.socket.onevent = onRequest;
  }

  send(message: Message): void {
    this.#add((message.frame ??= frame(`42["${message.event}",${message.json}]`)));
  }

  answer(id: number, json: string): void {
    this.#add(frame(`43${id}[${json}]`));
  }

  flush(): void {
    if (this.#pending && this.#webSocket.readyState === OPEN) {
      this.#tcp.write(this.#pending, 'latin1');
    }
    this.#pending = '';
  }

  /** Frees the buffers at once. A polite close would wait for a reader that is not reading. */
  destroy(): void {
    this.#tcp.destroy();
  }

  #add(frame: string): void {
    if (!this.#pending) process.nextTick(flush, this);
    this.#pending += frame;
  }
}

function flush(wire: DirectWire): void {
  wire.flush();
}

/** An unmasked WebSocket text frame, as in RFC 6455, section 5.2. */
function frame(text: string): string {
  const size = Buffer.byteLength(text);
  const bytes = size === text.length ? text : Buffer.from(text).toString('latin1');
  if (size < 126) return String.fromCharCode(FINAL_TEXT_FRAME, size) + bytes;
  const [high, low] = [(size >>> 8) & 0xff, size & 0xff];
  if (size < 65_536) return String.fromCharCode(FINAL_TEXT_FRAME, 126, high, low) + bytes;
  const length = [0, 0, 0, 0, size >>> 24, (size >>> 16) & 0xff, high, low];
  return String.fromCharCode(FINAL_TEXT_FRAME, 127, ...length) + bytes;
}

function hasInternals(socket: unknown): socket is Internals {
  const at = (...path: string[]): unknown =>
    path.reduce<unknown>(
      (value, key) => (value instanceof Object ? Reflect.get(value, key) : undefined),
      socket,
    );
  return (
    typeof at('onevent') === 'function' &&
    Array.isArray(at('conn', 'writeBuffer')) &&
    at('conn', 'transport', 'socket', '_socket') instanceof NetSocket
  );
}
