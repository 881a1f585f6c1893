import { io, type Socket } from 'socket.io-client';
import { ParlourError, type ErrorBody } from '../../shared/errors.js';
import type { Game } from '../../shared/game.js';
import { MAX_REQUEST_BYTES, type Answer, type Requests } from '../../shared/protocol.js';
import { Emitter } from './emitter.js';
import { pause, retryDelay } from './retry.js';

const ANSWER_TIMEOUT_MS = 10_000;
const CONNECT_TIMEOUT_MS = 2000;
const PROBE = { everyMs: 2000, timeoutMs: 3000 };

/** One connection to a server, which comes back by itself and knows the server's time. */
export class Link {
  readonly socket: Socket;
  readonly changes = new Emitter();
  /** The room of each handle or join in progress. A connection leaves a room with the last one. */
  readonly holds = new Set<{ roomId: string }>();
  /** Why this link will never connect again. */
  ended: ParlourError | null = null;
  #offsetMs = 0;
  #bestTripMs = Infinity;
  #retry: ReturnType<typeof setTimeout> | undefined;
  readonly #probe: ReturnType<typeof setInterval>;

  constructor(
    readonly root: URL,
    token: string,
  ) {
    this.socket = io(root.origin, {
      path: `${root.pathname}socket.io/`,
      auth: { token },
      forceNew: true,
      // Polling needs sticky sessions, so it is the last resort.
      transports: ['websocket', 'polling'],
      tryAllTransports: true,
      timeout: CONNECT_TIMEOUT_MS,
      reconnectionDelay: 200,
      reconnectionDelayMax: 1500,
    });
    const manager = this.socket.io;
    manager.on('reconnect_attempt', (attempt) => {
      // Short at first, to get past a frozen server; longer later, for a slow network.
      manager.timeout(CONNECT_TIMEOUT_MS * Math.min(Math.ceil((attempt + 1) / 3), 10));
      manager.opts.transports = ['websocket', 'polling'];
    });
    this.socket.on('connect', () => {
      this.#bestTripMs = Infinity;
      this.changes.emit();
    });
    this.socket.on('disconnect', () => this.changes.emit());
    this.socket.on('connect_error', (error: Error & { data?: ErrorBody }) => {
      // Socket.IO retries by itself, except when the server has turned the connection down.
      if (this.socket.active) return;
      const { code = 'BAD_REQUEST', retryAfterMs } = error.data ?? {};
      if (retryAfterMs === undefined) this.close(new ParlourError(code, error.message));
      else this.#retry = setTimeout(() => this.socket.connect(), retryAfterMs);
    });
    this.#probe = setInterval(() => void this.#checkAlive(), PROBE.everyMs);
  }

  /** The server's clock, whatever this device's says. */
  now(): number {
    return performance.now() + this.#offsetMs;
  }

  /** Sends once, as soon as there is a connection. A lost answer is `UNAVAILABLE`. */
  async send<Name extends keyof Requests, G extends Game = Game>(
    name: Name,
    payload: Requests<G>[Name]['payload'],
    timeoutMs = ANSWER_TIMEOUT_MS,
  ): Promise<Requests<G>[Name]['answer']> {
    // The server hangs up on a very large packet, which would be resent for ever.
    if (JSON.stringify(payload).length > MAX_REQUEST_BYTES) {
      throw new ParlourError('BAD_REQUEST', `A request may be at most ${MAX_REQUEST_BYTES} bytes.`);
    }
    while (!this.socket.connected) await this.#nextChange();
    const sentAt = performance.now();
    const event: string = name;
    return new Promise((resolve, reject) => {
      const settle = (lost: Error | null, answer: Answer<Requests<G>[Name]['answer']>): void => {
        if (lost) reject(new ParlourError('UNAVAILABLE', 'The server did not answer.'));
        else if (!answer.ok) reject(toError(answer.error));
        else {
          if ('now' in answer && typeof answer.now === 'number') this.#setTime(answer.now, sentAt);
          resolve(answer);
        }
      };
      this.socket.timeout(timeoutMs).emit(event, payload, settle);
    });
  }

  /** Repeats a request that is safe to repeat until its outcome is known. */
  async persist<Result>(attempt: () => Promise<Result>): Promise<Result> {
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        const delayMs = this.ended ? null : retryDelay(error, failures);
        if (delayMs === null) throw error;
        await pause(delayMs);
      }
    }
  }

  /** Calls a route of the server. */
  async fetch<Result>(path: string, init?: RequestInit): Promise<Result> {
    const response = await fetch(new URL(path, this.root), init).catch(unreachable);
    if (response.ok) return readJson<Result>(response);
    const { error } = await readJson<{ error?: ErrorBody }>(response);
    throw error?.code ? toError(error) : unreachable();
  }

  close(reason = new ParlourError('UNAVAILABLE', 'This client is closed.')): void {
    this.ended ??= reason;
    clearInterval(this.#probe);
    clearTimeout(this.#retry);
    this.socket.disconnect();
    this.changes.emit();
  }

  #nextChange(): Promise<void> {
    if (this.ended) return Promise.reject(this.ended);
    return new Promise((resolve) => {
      const stop = this.changes.on(() => {
        stop();
        resolve();
      });
    });
  }

  /** The quickest round trip gives the best estimate, unless it no longer fits what we see. */
  #setTime(serverNow: number, sentAt: number): void {
    const tripMs = performance.now() - sentAt;
    const offsetMs = serverNow - (sentAt + tripMs / 2);
    if (tripMs > this.#bestTripMs && Math.abs(offsetMs - this.#offsetMs) <= tripMs) return;
    this.#bestTripMs = tripMs;
    this.#offsetMs = offsetMs;
  }

  /** Notices a frozen server or a dead network sooner than the heartbeat does. */
  async #checkAlive(): Promise<void> {
    if (!this.socket.connected) return;
    const session = this.socket.id;
    try {
      await this.send('server:time', {}, PROBE.timeoutMs);
    } catch (error) {
      const silent = error instanceof ParlourError && error.code === 'UNAVAILABLE';
      if (silent && this.socket.id === session) this.socket.disconnect().connect();
    }
  }
}

function toError({ code, message, retryAfterMs }: ErrorBody): ParlourError {
  return new ParlourError(code, message, retryAfterMs);
}

function unreachable(): never {
  throw new ParlourError('UNAVAILABLE', 'The server cannot be reached.');
}

function readJson<Body>(response: { json(): Promise<Body> }): Promise<Body> {
  return response.json().catch(unreachable);
}
