import { defineGame, Random, refuse, z } from '../../../shared/index.js';

/** Two players take turns to put a mark on a board, and `length` in a row wins. */
function inARow(id: string, width: number, height: number, length: number, falls: boolean) {
  const cells = Array.from({ length: width * height }, (_, cell) => cell);
  const directions = [
    [1, 0],
    [0, 1],
    [1, 1],
    [1, -1],
  ];
  const isOpen = (board: (number | null)[], cell: number) =>
    board[cell] === null && (!falls || cell < width || board[cell - width] !== null);

  function run(board: (number | null)[], cell: number, right: number, up: number) {
    let count = 0;
    let x = (cell % width) + right;
    let next = cell + up * width + right;
    for (; x >= 0 && x < width && next >= 0 && board[next] === board[cell]; count++) {
      x += right;
      next += up * width + right;
    }
    return count;
  }
  const wins = (board: (number | null)[], cell: number) =>
    directions.some(([x, y]) => 1 + run(board, cell, x, y) + run(board, cell, -x, -y) >= length);

  const game = defineGame({
    id,
    immutable: true,
    action: z.object({ cell: z.int() }),
    seats: () => 2,
    setup: () => ({
      board: cells.map((): number | null => null),
      played: 0,
      winner: null as number | null,
    }),
    turn: ({ played }) => played % 2,
    act(state, { cell }, { seat }) {
      if (seat !== state.played % 2) return refuse('NOT_YOUR_TURN', 'Wait.');
      if (!isOpen(state.board, cell)) return refuse('ILLEGAL_ACTION', 'Not there.');
      const board = state.board.with(cell, seat);
      return {
        state: { board, played: state.played + 1, winner: wins(board, cell) ? seat : null },
      };
    },
    finished: ({ winner, played }) => winner !== null || played === cells.length,
    result: ({ winner }) => (winner === null ? { winners: [], draw: true } : { winners: [winner] }),
  });
  const moves = ({ board }: { board: (number | null)[] }) =>
    cells.filter((cell) => isOpen(board, cell)).map((cell) => ({ cell }));
  return { game, moves };
}

export const ticTacToe = inARow('tic-tac-toe', 3, 3, 3, false);
/** Cells are numbered from the bottom left. */
export const connectFour = inARow('connect-four', 7, 6, 4, true);

/** Roll to add to the pot, but a 1 loses it. Hold to bank it. The rules change their input. */
export const pig = {
  game: defineGame({
    id: 'pig',
    options: z.object({ goal: z.int().default(30) }),
    action: z.object({ hold: z.boolean().default(false) }),
    seats: () => 2,
    setup: ({ goal }, { seed }) => ({ goal, banks: [0, 0], pot: 0, turn: 0, cup: { seed } }),
    turn: ({ turn }) => turn,
    act(state, { hold }, { seat }) {
      if (seat !== state.turn) return refuse('NOT_YOUR_TURN', 'Wait.');
      const random = new Random(state.cup.seed);
      const roll = hold === false ? random.int(1, 6) : 0;
      state.cup.seed = random.nextSeed();
      if (hold) state.banks[seat] += state.pot;
      state.pot = roll > 1 ? state.pot + roll : 0;
      if (roll <= 1) state.turn = 1 - seat;
      return { state };
    },
    finished: ({ banks, goal }) => Math.max(...banks) >= goal,
    result: ({ banks }) => ({ winners: [banks[0] > banks[1] ? 0 : 1], scores: banks }),
  }),
  moves: ({ pot }: { pot: number }) => (pot === 0 ? [{}] : [{}, { hold: true }]),
};
