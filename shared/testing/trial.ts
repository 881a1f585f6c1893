import { ParlourError } from '../protocol/errors.js';
import type { ActionOf, Game } from '../game/game.js';
import { Play, type StartOptions } from './play.js';

/** An action, or a wait. `'timer'` waits for the next wake, however far off that is. */
export type Move<G extends Game> =
  { seat: number; action: ActionOf<G> } | { wait: number | 'timer' };

/** One game of a check. It keeps the moves that counted, and the code that makes them. */
export class Trial<G extends Game> {
  readonly moves: Move<G>[] = [];
  readonly script: string[];
  lastRefusal: string | null = null;
  #play: Play<G> | undefined;

  constructor(
    private readonly game: G,
    private readonly start: StartOptions<G>,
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
    if ('wait' in move) {
      const ms = move.wait === 'timer' ? Math.max((play.wakeAt ?? 0) - play.now, 0) : move.wait;
      this.script.push(`play.advance(${ms});`);
      play.advance(ms);
    } else {
      const action = JSON.stringify(move.action);
      this.script.push(`play.act(${move.seat}, ${action});`);
      try {
        play.act(move.seat, move.action);
      } catch (error) {
        if (!(error instanceof ParlourError)) throw error;
        this.lastRefusal = `${action} (${error.code}: ${error.message})`;
        this.moves.pop();
        this.script.pop();
        return false;
      }
    }
    this.invariant?.(play);
    return true;
  }

  /** The same game again with other moves, and what it threw, if anything. */
  replay(moves: Move<G>[]): { script: string[]; error?: unknown } {
    const again = new Trial(this.game, this.start, this.invariant);
    try {
      for (const move of moves) if (!again.play.finished) again.make(move);
      return { script: again.script };
    } catch (error) {
      return { script: again.script, error };
    }
  }
}
