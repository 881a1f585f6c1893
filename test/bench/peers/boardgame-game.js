import { newGame, play } from './kalah.js';

export const game = {
  name: 'kalah',
  disableUndo: true,
  setup: newGame,
  turn: { order: { first: () => 0, next: ({ G }) => G.turn } },
  moves: {
    sow: {
      client: false,
      move({ G, playerID, events }, pit) {
        const position = play(G, Number(playerID), pit);
        if (!position) return 'INVALID_MOVE';
        if (position.turn !== G.turn) events.endTurn();
        return position;
      },
    },
  },
};
