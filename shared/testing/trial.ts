import { ParlourError } from '../protocol/errors.js';
import type { ActionOf, Game } from '../game/game.js';
import { Play, type StartOptions } from './play.js';

/** `'timer'` waits for the next wake, however far off that is. */
export type Move<G extends Game> =
  | { seat: number; action: ActionOf<G> }
  | { wait: number | 'timer' }
  | { join: number | 'newcomer' }
  | { leave: number };

/** One game of a check. It keeps the moves that counted, and the code that makes them. */
export class Trial<G extends Game> {
  readonly moves: Move<G>[] = [];
  readonly script: string[];
  lastRefusal: string | null = null;
  #play: Play<G> | undefined;

  constructor(
    private readonly game: G,
    readonly start: StartOptions<G>,
    private readonly invariant?: (play: Play<G>) => void,
  ) {
    this.script = [`const play = startGame(game, ${JSON.stringify(start)});`];
  }

  /** Set up at first use, so that there is a script to show if `setup` itself fails. */
  get play(): Play<G> {
    if (!this.#play) {
      this.#play = new Play(this.game, this.start);
      this.invariant?.(this.#play);
    }
    return this.#play;
  }

  /** False if the game refused. A fault in the rules throws. */
  make(move: Move<G>): boolean {
    const { play } = this;
    this.moves.push(move);
    try {
      this.#perform(move);
    } catch (error) {
      if (!(error instanceof ParlourError) || 'wait' in move) throw error;
      if ('action' in move) {
        this.lastRefusal = `${JSON.stringify(move.action)} (${error.code}: ${error.message})`;
      }
      this.moves.pop();
      this.script.pop();
      return false;
    }
    this.invariant?.(play);
    return true;
  }

  /** The script gets its line first, since that may be the one that fails. */
  #perform(move: Move<G>): void {
    const { play, script } = this;
    // A replay may have fewer players than the game that the move comes from.
    const existing = (seat: number): number => Math.min(seat, Math.max(play.seats - 1, 0));
    if ('wait' in move) {
      const ms = move.wait === 'timer' ? Math.max((play.wakeAt ?? 0) - play.now, 0) : move.wait;
      script.push(`play.advance(${ms});`);
      play.advance(ms);
    } else if ('join' in move) {
      const seat = move.join === 'newcomer' ? undefined : existing(move.join);
      script.push(`play.join(${seat ?? ''});`);
      play.join(seat);
    } else if ('leave' in move) {
      script.push(`play.leave(${existing(move.leave)});`);
      play.leave(existing(move.leave));
    } else {
      script.push(`play.act(${existing(move.seat)}, ${JSON.stringify(move.action)});`);
      play.act(existing(move.seat), move.action);
    }
  }

  /** The same game again with other moves or players, and what it threw, if anything. */
  replay(moves: Move<G>[], players?: number): { script: string[]; error?: unknown } {
    const again = new Trial(this.game, { ...this.start, players }, this.invariant);
    try {
      for (const move of moves) if (!again.play.finished) again.make(move);
      return { script: again.script };
    } catch (error) {
      return { script: again.script, error };
    }
  }
}
