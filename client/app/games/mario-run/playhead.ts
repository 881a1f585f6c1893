import { msToTicks } from '../../../../shared/games/mario-run/units.js';

/** Where a replay stands, and whether it moves. It starts at the end. */
export class Playhead {
  #tick: number;
  #playing = false;

  constructor(readonly lastTick: number) {
    this.#tick = lastTick;
  }

  get playing(): boolean {
    return this.#playing;
  }

  /** Where it has been told to be. */
  get tick(): number {
    return this.#tick;
  }

  /** It waits while this is true. */
  get loading(): boolean {
    return false;
  }

  toggle(): void {
    const playing = !this.#playing;
    this.seek(this.#tick === this.lastTick ? 0 : this.#tick);
    this.#playing = playing;
  }

  seek(tick: number): void {
    this.#tick = Math.min(tick, this.lastTick);
    this.#playing = false;
  }

  roll(elapsedMs: number): number {
    if (this.#playing && !this.loading) this.#tick += msToTicks(elapsedMs);
    if (this.#tick >= this.lastTick) this.seek(this.lastTick);
    return this.#tick;
  }
}
