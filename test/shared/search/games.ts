import { defineGame, refuse, z } from '../../../shared/index.js';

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
    board[cell] === null && (!falls || board[cell - width] !== null);

  function wins(board: (number | null)[], cell: number) {
    const run = (right: number, up: number) => {
      let [x, y, count] = [(cell % width) + right, Math.floor(cell / width) + up, 0];
      for (; x >= 0 && x < width && board[y * width + x] === board[cell]; count++) {
        x += right;
        y += up;
      }
      return count;
    };
    return directions.some(([right, up]) => 1 + run(right, up) + run(-right, -up) >= length);
  }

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
