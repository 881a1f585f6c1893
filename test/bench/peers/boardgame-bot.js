import { createRequire } from 'node:module';

// Outside production, boardgame.io checks every state that a move makes, which would slow its bot.
process.env.NODE_ENV = 'production';
const require = createRequire(import.meta.url);
const { MCTSBot } = require('boardgame.io/ai');
const { InitializeGame, ProcessGameConfig } = require('boardgame.io/internal');

/** boardgame.io's MCTS bot, on the rules of a Parlour game in which two seats take turns. */
export function boardgameBot({ game: rules, moves }) {
  const game = ProcessGameConfig({
    name: rules.id,
    disableUndo: true,
    moves: {
      act: ({ G, playerID }, action) => rules.act(G, action, { seat: Number(playerID) }).state,
    },
    turn: {
      maxMoves: 1,
      order: { first: ({ G }) => rules.turn(G), next: ({ G }) => rules.turn(G) },
    },
    endIf({ G }) {
      if (!rules.finished(G)) return undefined;
      const { winners, draw } = rules.result(G);
      return draw ? { draw } : { winner: String(winners[0]) };
    },
  });

  return async ({ view, seat, timeMs }) => {
    const state = InitializeGame({ game: { ...game, setup: () => view }, numPlayers: 2 });
    let deadline;
    const bot = new MCTSBot({
      game,
      enumerate: (G) => moves(G).map((action) => ({ move: 'act', args: [action] })),
      // It knows no time limit, but compares its count with this before every playout.
      iterations: () => ({ valueOf: () => (performance.now() < deadline ? Infinity : 1) }),
    });
    deadline = performance.now() + timeMs;
    const { action } = await bot.play(state, String(seat));
    return action.payload.args[0];
  };
}
