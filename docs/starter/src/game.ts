import { defineGame, refuse, z } from 'parlour/shared';
import { COLUMNS, drop, newGame, openColumns } from './board.js';

// Rules are pure functions over plain JSON. The server runs them, and stores what they return.
export const game = defineGame({
  id: 'connect-four',
  title: 'Connect Four',
  // Promises that no rule changes its input, so nothing is copied and the bot thinks faster.
  immutable: true,
  seats: () => 2,
  action: z.object({ column: z.int().min(0).lt(COLUMNS) }),

  setup: newGame,

  act(state, { column }, { seat }) {
    if (seat !== state.turn) return refuse('NOT_YOUR_TURN', 'Wait for your turn.');
    if (!openColumns(state).includes(column))
      return refuse('ILLEGAL_ACTION', 'That column is full.');
    return { state: drop(state, column) };
  },

  turn: (state) => state.turn,
  finished: (state) => openColumns(state).length === 0,
  result: ({ win }) => (win ? { winners: [win.seat] } : { winners: [], draw: true }),
});
