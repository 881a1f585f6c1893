import type { Socket } from 'socket.io-client';
import { isSame } from '../../shared/patch/plain.js';
import { ParlourError } from '../../shared/protocol/errors.js';
import { MAX_REQUEST_BYTES } from '../../shared/protocol/index.js';
import type {
  Answer,
  Greeting,
  Joined,
  Presence,
  Requests,
  Room,
  RoomPatch,
  Signal,
  Update,
} from '../../shared/protocol/index.js';
import { unlessAborted } from './abort.js';
import { fetchCredential } from './credential.js';
import { dial, hangUp, type Endpoint, type Outcome } from './dial.js';
import { Emitter } from './emitter.js';
import { retryDelay, toError } from './failures.js';
import { ServerClock } from './server-clock.js';
import { Watchdog } from './watchdog.js';

const REDIAL = { firstMs: 200, longestMs: 1500 };
const MAX_PATIENCE = 16;

type AnswerTo<Name extends keyof Requests> = Requests[Name]['answer'];

/** These run in the outcome's own place among the updates, which a promise cannot. */
interface AtOnce<Result> {
  onAnswer?: (answer: Result) => void;
  onFailure?: (error: ParlourError) => void;
}

/** One connection to a server, which comes back by itself. */
export class Link {
  /** When `connected`, `ended` or `user` changes. */
  readonly changes = new Emitter();
  readonly patches = new Emitter<RoomPatch>();
  readonly syncs = new Emitter<Joined>();
  /** From a server that knows no patches. */
  readonly updates = new Emitter<Update>();
  readonly presences = new Emitter<Presence>();
  readonly signals = new Emitter<Signal>();
  readonly clock = new ServerClock();
  user: Greeting['user'] = null;
  /** The server's reason, if it has turned this link away for good. */
  refusal: ParlourError | null = null;
  readonly #closing = new AbortController();
  readonly #unanswered = new Set<(lost: ParlourError) => void>();
  /** The requests that are under way beside the connection. */
  readonly #beside = new Set<AbortController>();
  #line: { socket: Socket; watchdog: Watchdog } | null = null;
  #lastId: string | undefined;
  #ended: ParlourError | null = null;
  /** Doubles each time that answers do not arrive, so that they do in the end on any slow link. */
  #patience = 1;
  #givenUp = false;

  constructor(readonly endpoint: Endpoint) {
    void this.#stayConnected();
  }

  get connected(): boolean {
    return this.#line !== null;
  }

  /** Why this link will never connect again. */
  get ended(): ParlourError | null {
    return this.#ended;
  }

  /** Sends a request now. A lost answer is `UNAVAILABLE`. */
  ask<Name extends keyof Requests>(
    name: Name,
    payload: Requests[Name]['payload'],
    { onAnswer, onFailure }: AtOnce<AnswerTo<Name>> = {},
  ): Promise<AnswerTo<Name>> {
    return new Promise((resolve, reject) => {
      // The server hangs up on a very large packet, which would be resent for ever.
      if (JSON.stringify(payload).length > MAX_REQUEST_BYTES) {
        const message = `A request may be at most ${MAX_REQUEST_BYTES} bytes.`;
        throw new ParlourError('BAD_REQUEST', message);
      }
      if (!this.#line) throw this.#loss();
      const { socket, watchdog } = this.#line;
      const askedAt = performance.now();
      const event: string = name;
      const fail = (error: ParlourError): void => {
        onFailure?.(error);
        reject(error);
      };
      this.#unanswered.add(fail);
      socket.emit(event, payload, (answer: Answer<AnswerTo<Name>>) => {
        if (!this.#unanswered.delete(fail)) return;
        if (this.#unanswered.size === 0) this.#patience = 1;
        watchdog.heard();
        if (!answer.ok) {
          fail(toError(answer.error));
          return;
        }
        if ('now' in answer && typeof answer.now === 'number') this.clock.set(answer.now, askedAt);
        onAnswer?.(answer);
        resolve(answer);
      });
    });
  }

  /**
   * Watches over a request that goes by another way. Its signal aborts when a server answers after
   * one was given up for dead, since that one may have swallowed it.
   */
  async watchOver<Result>(request: (stalled: AbortSignal) => Promise<Result>): Promise<Result> {
    const stalled = new AbortController();
    this.#beside.add(stalled);
    try {
      return await request(stalled.signal);
    } finally {
      this.#beside.delete(stalled);
    }
  }

  /** Takes note of a room's latest entry, which tells the time and whether silence matters. */
  note({ at, status }: Pick<Room, 'at' | 'status'>): void {
    this.clock.passed(at);
    if (status === 'playing') this.#line?.watchdog.expectSteps();
  }

  /** Makes one attempt as soon as there is a connection, unless it has been called off by then. */
  async onceConnected<Result>(
    attempt: () => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    // What is called off in the same breath, as by React's strict mode, is never sent.
    if (signal) await Promise.resolve();
    while (!this.#line && !this.#ended) await unlessAborted(this.changes.next(), signal);
    signal?.throwIfAborted();
    return attempt();
  }

  /** Repeats an attempt that is safe to repeat until its outcome is known. */
  async repeat<Result>(attempt: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        const delayMs = this.#ended ? null : retryDelay(error, failures);
        if (delayMs === null) throw error;
        await unlessAborted(this.rest(delayMs), signal);
      }
    }
  }

  /** `repeat`, for an attempt that needs the connection. */
  persist<Result>(attempt: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.repeat(() => this.onceConnected(attempt, signal), signal);
  }

  /** Waits before another attempt, but no longer than the connection stays as it is. */
  rest(ms: number): Promise<void> {
    return this.#ended ? Promise.resolve() : this.changes.next(ms);
  }

  close(reason = new ParlourError('UNAVAILABLE', 'This client is closed.')): void {
    if (this.#ended) return;
    this.#ended = reason;
    this.#closing.abort();
    // This lets what was just asked go out first.
    this.#line?.socket.off().disconnect();
    this.#drop();
  }

  async #stayConnected(): Promise<void> {
    for (let failures = 0, silences = 0; !this.#ended; failures++) {
      const outcome = await this.#dial(silences);
      let restMs: number | undefined;
      if (outcome instanceof ParlourError) {
        restMs = outcome.retryAfterMs;
        const serversFault = outcome.code === 'UNAVAILABLE' || outcome.code === 'INTERNAL';
        if (restMs === undefined && !serversFault) this.close((this.refusal = outcome));
      } else if (outcome === 'silence') {
        silences++;
        this.#givenUp = true;
      } else if (outcome !== 'failure') {
        [failures, silences] = [0, 0];
        await this.#use(outcome);
      }
      const backOffMs = Math.min(REDIAL.firstMs * 2 ** failures, REDIAL.longestMs);
      // By chance, or all the clients of a restarted server would arrive at once.
      await this.rest(restMs ?? (backOffMs * (1 + Math.random())) / 2);
    }
  }

  async #dial(silences: number): Promise<Outcome> {
    const { signal } = this.#closing;
    const onGreeting = ({ user }: Greeting): void => {
      if (isSame(user, this.user)) return;
      this.user = user;
      this.changes.emit();
    };
    const credential = await fetchCredential(this.endpoint.credential);
    if (signal.aborted) return 'failure';
    if (credential instanceof ParlourError) return credential;
    return dial(
      { ...this.endpoint, credential, onGreeting, replaces: this.#lastId },
      silences,
      signal,
    );
  }

  /** Resolves when the connection has ended. */
  async #use(socket: Socket): Promise<void> {
    if (this.#ended || !socket.connected) {
      hangUp(socket);
      return;
    }
    const watchdog = new Watchdog(socket, {
      probe: () => this.ask('server:time', {}),
      awaitsAnswer: () => this.#unanswered.size + this.#beside.size > 0,
      wantsTime: (seconds) => this.clock.isStale(seconds),
      patience: () => this.#patience,
      giveUp: () => {
        this.#patience = Math.min(this.#patience * 2, MAX_PATIENCE);
        this.#givenUp = true;
        hangUp(socket);
        this.#drop();
      },
    });
    socket.on('room:patch', (patch: RoomPatch) => this.patches.emit(patch));
    socket.on('room:sync', (joined: Joined) => this.syncs.emit(joined));
    socket.on('room:update', (update: Update) => this.updates.emit(update));
    socket.on('room:presence', (presence: Presence) => this.presences.emit(presence));
    socket.on('room:signal', (signal: Signal) => this.signals.emit(signal));
    socket.on('disconnect', (reason) => {
      this.#givenUp = reason === 'ping timeout';
      this.#drop();
    });
    this.#line = { socket, watchdog };
    this.#lastId = socket.id;
    this.clock.doubt();
    if (this.#givenUp) for (const stalled of this.#beside) stalled.abort();
    this.#givenUp = false;
    this.changes.emit();
    while (this.connected) await this.changes.next();
  }

  #drop(): void {
    this.#line?.watchdog.stop();
    this.#line = null;
    for (const fail of this.#unanswered) fail(this.#loss());
    this.#unanswered.clear();
    this.changes.emit();
  }

  #loss(): ParlourError {
    return this.#ended ?? new ParlourError('UNAVAILABLE', 'The server did not answer.');
  }
}
