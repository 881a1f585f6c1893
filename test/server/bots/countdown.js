import { defineGame, refuse, searchBot, z } from '../../../dist/shared/index.js';

/** Take one or two from the pile, and whoever takes the last wins. */
const game = defineGame({
  id: 'countdown',
  action: z.object({ take: z.int().min(1).max(2).default(1) }),
  seats: () => 2,
  setup: () => ({ pile: 9, turn: 0 }),
  turn: ({ turn }) => turn,
  act: ({ pile, turn }, { take }, { seat }) =>
    seat === turn
      ? { state: { pile: pile - take, turn: 1 - turn } }
      : refuse('NOT_YOUR_TURN', 'Wait.'),
  finished: ({ pile }) => pile <= 0,
  result: ({ turn }) => ({ winners: [1 - turn] }),
});

export default game;
export const bot = searchBot(game, () => [{}, { take: 2 }]);
