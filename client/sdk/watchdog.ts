import type { Socket } from 'socket.io-client';
import type { SizeNotice } from '../../shared/protocol/index.js';
import { isHidden, onWaking } from './page.js';

/** How long an answer may be awaited in silence before the server is probed. */
const AWAITED_S = 2;
/** When to probe after a game's last step. Later, Socket.IO's own ping notices as soon. */
const STILL_S = [2, 6, 20];
const SILENCE_S = 3;
/** The slowest link that is not taken for a dead one at the first try. */
const CHARACTERS_PER_S = 8000;

interface Duties {
  /** Asks the server for its time. */
  probe(): Promise<unknown>;
  awaitsAnswer(): boolean;
  /** Whether the time should be read again, so many seconds after the last probe. */
  wantsTime(seconds: number): boolean;
  giveUp(): void;
  /** How many times the usual silence to put up with. */
  patience(): number;
}

/**
 * Notices a frozen server or a dead network, and tells them from a slow one. It probes only where
 * silence matters, since idle clients are many. It counts ticks rather than time, so that a page
 * that was itself asleep does not blame the server.
 */
export class Watchdog {
  readonly #ticker = setInterval(() => this.#tick(), 1000);
  readonly #stopListening = onWaking(() => this.#probe());
  #probing = false;
  readonly #secondsSince = { heard: 0, probe: 0, step: Infinity };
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
    this.#secondsSince.heard = 0;
  }

  /** A game is under way, so more should follow. */
  expectSteps(): void {
    this.#secondsSince.step = 0;
  }

  stop(): void {
    clearInterval(this.#ticker);
    this.#stopListening();
  }

  #tick(): void {
    const since = this.#secondsSince;
    since.heard++;
    since.probe++;
    since.step++;
    if (this.#comingLength > 0) this.#answerPingAhead();
    const allowedS = (SILENCE_S + this.#comingLength / CHARACTERS_PER_S) * this.duties.patience();
    if (this.#probing && Math.min(since.heard, since.probe) >= allowedS) this.duties.giveUp();
    else if (this.#probeIsDue()) this.#probe();
  }

  #probeIsDue(): boolean {
    const since = this.#secondsSince;
    const awaiting = this.#comingLength > 0 || this.duties.awaitsAnswer();
    if (awaiting && since.heard >= AWAITED_S) return true;
    return !isHidden() && (STILL_S.includes(since.step) || this.duties.wantsTime(since.probe));
  }

  #probe(): void {
    if (this.#probing) return;
    this.#probing = true;
    this.#secondsSince.probe = 0;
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
