import type { ActRequest } from '../../shared/protocol/index.js';
import { retryDelay } from './failures.js';
import type { Link } from './link.js';

interface Unanswered {
  request: ActRequest;
  resolve: (seq: number) => void;
  reject: (error: unknown) => void;
}

/** Is told what becomes of each action. */
export interface ActionWatcher {
  made(request: ActRequest): void;
  sent(request: ActRequest): void;
  /** One attempt has failed. This comes ahead of any update that the server sent after that. */
  failed(request: ActRequest, error: unknown): void;
  answered(request: ActRequest): void;
}

/**
 * Sends a handle's actions without waiting for each other. Each names the unanswered one that it
 * follows, so when one fails, all behind it do, and are sent again in their order.
 */
export class ActionLine {
  readonly #unanswered: Unanswered[] = [];
  #inFlight = 0;
  /** Each refusal halves this, or a run of them would have all the rest sent again each time. */
  #window = Infinity;
  /** The rest that a failure asks for, once all that was sent behind it has been answered. */
  #restMs: number | null = null;
  #waiting = false;
  #failures = 0;

  /** `obstacle` gives what to wait for while the room cannot take actions. */
  constructor(
    private readonly link: () => Link,
    private readonly obstacle: () => Promise<void> | null,
    private readonly watcher: ActionWatcher,
  ) {}

  send(request: ActRequest): Promise<number> {
    return new Promise((resolve, reject) => {
      // The caller may change the action before it is sent, or sent again.
      const copy = copyAsJson(request);
      this.#unanswered.push({ request: copy, resolve, reject });
      this.watcher.made(copy);
      this.#flush();
    });
  }

  #flush(): void {
    if (this.#waiting || (this.#restMs !== null && this.#inFlight > 0)) return;
    const obstacle = this.#restMs ? this.link().rest(this.#restMs) : this.obstacle();
    this.#restMs = null;
    if (obstacle) {
      void this.#flushAfter(obstacle);
      return;
    }
    if (this.#unanswered.length === 0) this.#window = Infinity;
    for (const action of this.#unanswered.slice(this.#inFlight, this.#window)) {
      action.request.follows = this.#unanswered[this.#inFlight - 1]?.request.id;
      this.#inFlight++;
      void this.#attempt(action);
    }
  }

  async #flushAfter(obstacle: Promise<void>): Promise<void> {
    this.#waiting = true;
    await obstacle;
    this.#waiting = false;
    this.#flush();
  }

  async #attempt(action: Unanswered): Promise<void> {
    const { request } = action;
    const onFailure = (error: unknown): void => this.watcher.failed(request, error);
    this.watcher.sent(request);
    try {
      const { seq } = await this.link().ask('room:act', request, { onFailure });
      this.#failures = 0;
      this.#window++;
      this.#remove(action);
      action.resolve(seq);
    } catch (error) {
      const delayMs = this.link().ended ? null : retryDelay(error, this.#failures);
      if (this.#restMs === null) {
        this.#restMs = delayMs ?? 0;
        if (delayMs === null) this.#window = Math.ceil(this.#inFlight / 2);
        else this.#failures++;
      }
      if (delayMs === null) {
        this.#remove(action);
        action.reject(error);
      }
    }
    this.#inFlight--;
    // Only now is the line in order again, for a listener that acts.
    if (!this.#unanswered.includes(action)) this.watcher.answered(request);
    this.#flush();
  }

  #remove(action: Unanswered): void {
    this.#unanswered.splice(this.#unanswered.indexOf(action), 1);
  }
}

const parse: (json: string) => ActRequest = JSON.parse;
const copyAsJson = (request: ActRequest): ActRequest => parse(JSON.stringify(request));
