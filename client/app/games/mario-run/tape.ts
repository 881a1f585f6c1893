import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import type { Run } from '../../../../shared/games/mario-run/run.js';
import { TICKS_PER_SECOND } from '../../../../shared/games/mario-run/units.js';
import type { LiveRoom } from '../../../sdk/index.js';
import type { States } from './film.js';

/** Whoever plays the tape winds it this far ahead. */
export const READ_AHEAD_TICKS = 5 * TICKS_PER_SECOND;
/** From 10 to 60 seconds of a run. */
const PAGE_ENTRIES = 250;
const KEPT_PAGES = 40;
/** After so many wrong guesses the search goes on by halves, which is never slow. */
const GUESSES = 3;

/** A page ends with the first state of the next, so it knows the ticks `from <= tick < to`. */
interface Page {
  states: States;
  from: number;
  to: number;
}

interface Listeners {
  onPage?: () => void;
  onError: (error: unknown) => void;
}

/** The stored states of a finished run. It may be hours long, so only what is asked for is read. */
export class Tape {
  readonly end: Run;
  readonly #pageCount: number;
  readonly #pages = new Map<number, Page>();
  #misses = 0;
  #reading = false;
  #failed = false;

  constructor(
    private readonly room: Pick<LiveRoom<MarioRun>, 'state' | 'seq' | 'history'>,
    private readonly listeners: Listeners,
  ) {
    this.end = room.state;
    this.#pageCount = Math.ceil(room.seq / PAGE_ENTRIES);
  }

  /** The states around a tick, if they have been read. */
  at(tick: number): States | undefined {
    if (tick >= this.end.tick) return [this.end];
    return [...this.#pages.values()].find(({ from, to }) => from <= tick && tick < to)?.states;
  }

  /** Reads the page that is likeliest to have a tick. Ask again until `at` has it. */
  windTo(tick: number): void {
    if (this.#reading || this.#failed || this.at(tick)) return;
    this.#reading = true;
    this.#read(this.#guessPage(tick))
      .then(() => (this.#misses = this.at(tick) ? 0 : this.#misses + 1))
      .catch((error: unknown) => {
        this.#failed = true;
        this.listeners.onError(error);
      })
      .finally(() => (this.#reading = false));
  }

  /** After a failure nothing is read until the viewer asks, or each frame would fail anew. */
  retry(): void {
    this.#failed = false;
  }

  /** Entries are about evenly spread over the ticks between the nearest pages on either side. */
  #guessPage(tick: number): number {
    let low = { page: 0, tick: 0 };
    let high = { page: this.#pageCount, tick: this.end.tick };
    for (const [page, { from, to }] of this.#pages) {
      if (to <= tick && page >= low.page) low = { page: page + 1, tick: to };
      if (from > tick && page < high.page) high = { page, tick: from };
    }
    const share = this.#misses < GUESSES ? (tick - low.tick) / (high.tick - low.tick) : 0.5;
    return low.page + Math.floor(share * (high.page - low.page));
  }

  async #read(page: number): Promise<void> {
    const updates = await this.room.history(page * PAGE_ENTRIES - 1, { limit: PAGE_ENTRIES + 1 });
    const [first, ...rest] = updates.map(({ state }) => state);
    const last = rest.at(-1);
    if (!first || !last || this.#pages.has(page)) throw new Error('The replay cannot be read.');
    this.#pages.set(page, { states: [first, ...rest], from: first.tick, to: last.tick });
    for (const oldest of [...this.#pages.keys()].slice(0, -KEPT_PAGES)) this.#pages.delete(oldest);
    this.listeners.onPage?.();
  }
}
