import type { ActionOf, Bot, BotLevel, Game, StateOf } from '../game/game.js';
import { withDice } from '../game/random.js';
import { Search } from './search.js';
import { Simulator, type Moves } from './simulator.js';

/** The most playouts for each legal move. Counting keeps a level as weak on a fast machine. */
const PLAYOUTS: Record<BotLevel, number> = { easy: 2, medium: 25, hard: Infinity };

/**
 * Makes a bot that finds its moves by trying them out, for a game with `turn` and `result` and no
 * `view`. `moves` lists the legal actions of a seat whose turn it is.
 */
export function searchBot<G extends Game>(
  game: G,
  moves: NoInfer<Moves<StateOf<G>, ActionOf<G>>>,
): Bot<G>;
export function searchBot(game: Game, moves: Moves): Bot {
  const obstacle = obstacleOf(game, moves);
  if (obstacle) throw new TypeError(`searchBot cannot play ${game.id}: ${obstacle}.`);

  return ({ view, seat, level, timeMs = 300, now = 0 }) => {
    const simulator = new Simulator(game, moves);
    return withDice(simulator, () => {
      const start = simulator.start(view, seat, now);
      const search = new Search(simulator, start, timeMs);
      search.run(PLAYOUTS[level] * start.actions.length);
      return search.bestAction();
    });
  };
}

function obstacleOf(game: Game, moves: unknown): string | undefined {
  if (game.view) return 'it has a "view", and a search needs to see the whole state';
  if (!game.turn) return 'it has no "turn" to say who moves';
  if (!game.result) return 'it has no "result" to say who won';
  if (typeof moves === 'function') return undefined;
  return 'its second argument must be a function (state, seat) that lists the legal actions';
}
