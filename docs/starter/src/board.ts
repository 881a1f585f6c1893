export const COLUMNS = 7;
export const ROWS = 6;

/** For each column, the seats whose discs lie in it, from the bottom up. */
type Board = number[][];
type Place = [column: number, row: number];

export interface State {
  board: Board;
  /** The seat to move: 0 or 1. */
  turn: number;
  win: { seat: number; line: Place[] } | null;
}

export function newGame(): State {
  return { board: Array.from({ length: COLUMNS }, () => []), turn: 0, win: null };
}

/** The columns that can take a disc. There are none once the game is over. */
export function openColumns({ board, win }: State): number[] {
  return win ? [] : [...board.keys()].filter((column) => board[column].length < ROWS);
}

/** The state after the seat to move has dropped a disc. The old one is left as it was. */
export function drop({ board, turn }: State, column: number): State {
  const next = board.with(column, [...board[column], turn]);
  const line = lineThrough(next, column);
  return { board: next, turn: 1 - turn, win: line && { seat: turn, line } };
}

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** Four or more in a row through the top disc of a column, or `null`. */
function lineThrough(board: Board, column: number): Place[] | null {
  const row = board[column].length - 1;
  const isOwn = ([x, y]: Place): boolean => board[x]?.[y] === board[column][row];

  for (const [dx, dy] of DIRECTIONS) {
    const at = (steps: number): Place => [column + steps * dx, row + steps * dy];
    const line = [at(0)];
    for (let steps = 1; isOwn(at(steps)); steps++) line.push(at(steps));
    for (let steps = -1; isOwn(at(steps)); steps--) line.push(at(steps));
    if (line.length >= 4) return line;
  }
  return null;
}
