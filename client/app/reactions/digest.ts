import type { Reaction } from '../../../shared/games/reactions.js';
import { Tally, type Cheer, type Sender } from './tally.js';

interface Pace {
  /** The least time between two reports. */
  everyMs: number;
  /** For how long a reaction goes on being reported. With 0, it is reported once. */
  keepMs: number;
}

/** Reports a reaction at once when it is quiet, and a flood at a steady pace. */
export class Digest {
  readonly #tally = new Tally();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly pace: Pace,
    private readonly report: (cheers: Cheer[]) => void,
  ) {}

  add(sender: Sender, reaction: Reaction): void {
    this.#tally.add(sender, reaction, performance.now());
    if (this.#timer === undefined) this.#flush();
  }

  /** Forgets everything, and reports nothing until the next reaction. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#tally.forget(Infinity);
  }

  #flush(): void {
    const { everyMs, keepMs } = this.pace;
    const { cheers } = this.#tally;
    this.#tally.forget(performance.now() - keepMs);
    this.#timer = cheers.length > 0 ? setTimeout(() => this.#flush(), everyMs) : undefined;
    this.report(cheers);
  }
}
