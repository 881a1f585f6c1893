import type { Socket } from 'socket.io-client';
import type { SizeNotice } from '../../shared/protocol/index.js';

const PROBE_EVERY_S = 2;
const SILENCE_S = 3;
/** The slowest link that is not taken for a dead one at the first try. */
const CHARACTERS_PER_S = 8000;

interface Duties {
  /** Asks the server something small. */
  probe(): Promise<unknown>;
  giveUp(): void;
  /** How many times the usual silence to put up with. */
  patience(): number;
}

/**
 * Notices a frozen server or a dead network, and tells them from a slow one. It counts ticks rather
 * than time, so that a page that was itself asleep does not blame the server.
 */
export class Watchdog {
  readonly #ticker = setInterval(() => this.#tick(), 1000);
  #probing = false;
  #seconds = 0;
  /** A WebSocket shows nothing of a message until it is whole, so the server says what is coming. */
  #comingLength = 0;

  constructor(
    private readonly socket: Socket,
    private readonly duties: Duties,
  ) {
    socket.onAny(() => this.heard());
    socket.on('server:sending', ({ length }: SizeNotice) => (this.#comingLength = length));
  }

  heard(): void {
    this.#comingLength = 0;
    if (this.#probing) this.#seconds = 0;
  }

  stop(): void {
    clearInterval(this.#ticker);
  }

  #tick(): void {
    this.#seconds++;
    if (this.#comingLength > 0) this.#answerPingAhead();
    const allowedS = (SILENCE_S + this.#comingLength / CHARACTERS_PER_S) * this.duties.patience();
    if (this.#probing && this.#seconds >= allowedS) this.duties.giveUp();
    else if (!this.#probing && this.#seconds >= PROBE_EVERY_S) this.#probe();
  }

  #probe(): void {
    this.#probing = true;
    this.#seconds = 0;
    const done = (): void => void (this.#probing = false);
    this.duties.probe().then(done, done);
  }

  /** Socket.IO's ping is stuck behind the large message, and both ends would hang up without it. */
  #answerPingAhead(): void {
    const transport: { emit(event: string, packet: object): unknown } =
      this.socket.io.engine.transport;
    transport.emit('packet', { type: 'ping' });
  }
}
