import type { ActRequest } from '../../shared/protocol.js';
import type { Link } from './link.js';
import { pause, retryDelay } from './retry.js';

interface Unanswered {
  request: ActRequest;
  resolve: (seq: number) => void;
  reject: (error: unknown) => void;
}

/** Sends actions without waiting for each other. After a failure it resends the rest, in order. */
export class ActionLine {
  /** Each with its latest attempt. */
  readonly #unanswered = new Map<Unanswered, Promise<void> | null>();
  #holding = false;
  #failures = 0;

  constructor(private readonly link: Link) {}

  send(request: ActRequest): Promise<number> {
    return new Promise((resolve, reject) => {
      const action = { request, resolve, reject };
      this.#unanswered.set(action, this.#holding ? null : this.#attempt(action));
    });
  }

  #attempt(action: Unanswered): Promise<void> {
    return this.link.send('room:act', action.request).then(
      ({ seq }) => {
        this.#failures = 0;
        this.#unanswered.delete(action);
        action.resolve(seq);
      },
      (error: unknown) => {
        const delayMs = this.link.ended ? null : retryDelay(error, this.#failures);
        if (delayMs === null) {
          this.#unanswered.delete(action);
          action.reject(error);
        } else if (!this.#holding) {
          void this.#resendAfter(delayMs);
        }
      },
    );
  }

  async #resendAfter(delayMs: number): Promise<void> {
    this.#holding = true;
    this.#failures++;
    await pause(delayMs);
    for (const attempt of this.#unanswered.values()) await attempt;
    this.#holding = false;
    for (const action of this.#unanswered.keys())
      this.#unanswered.set(action, this.#attempt(action));
  }
}
