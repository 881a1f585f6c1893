import { BOARD_COUNT, WIDTH, type Boards } from './boards.js';
import { estimate, promise } from './heuristics.js';
import { MISSING, NO_PIT, TO_THE_END, type Table } from './table.js';

const NODES_BETWEEN_CLOCK_READS = 1024;
const FIRST_OF_ALL = 1_000_000;

/**
 * Alpha-beta with a null window: it asks only whether a board is worth `target` to its mover.
 * An answer of `target` or more is a lower bound on the value, and any other is an upper bound.
 * A value counts only the stones still in play. Nothing here allocates.
 */
export class Search {
  nodes = 0;
  /** Once this is set, answers mean nothing and none is saved. */
  stopped = false;
  private deadline = Infinity;
  /** Each ply's moves in the order to try them, as `promise * WIDTH + pit`. */
  private readonly moves = new Int32Array(BOARD_COUNT * WIDTH);

  constructor(
    private readonly boards: Boards,
    private readonly table: Table,
  ) {}

  runUntil(deadline: number): void {
    this.deadline = deadline;
    this.stopped = false;
  }

  /** Tests the move that led to `next`, for the player who made it. An extra turn costs no depth. */
  testMove(next: number, target: number, depth: number): number {
    const gain = this.boards.gain(next);
    if (this.boards.again(next)) return gain + this.test(next, target - gain, depth);
    return gain - this.test(next, gain - target + 1, depth === TO_THE_END ? depth : depth - 1);
  }

  private test(board: number, target: number, depth: number): number {
    const { boards, table } = this;
    const inPlay = boards.inPlay(board);
    // Unlike `-inPlay`, this is never -0, which would be a double.
    let best = 0 - inPlay;
    if (target <= best) return best;
    if (target > inPlay) return inPlay;
    if (depth === 0) return estimate(boards, board);

    const entry = table.lookUp(board);
    if (entry !== MISSING) {
      const lower = table.lower(entry);
      if (lower >= target && table.lowerDepth(entry) >= depth) return lower;
      const upper = table.upper(entry);
      if (upper < target && table.upperDepth(entry) >= depth) return upper;
    }

    const nodesBefore = this.nodes++;
    if (board === BOARD_COUNT - 1 || this.outOfTime()) {
      this.stopped = true;
      return 0;
    }

    // A shallow search's best move is a good start for a deeper one, but not for a proof.
    const favourite = depth === TO_THE_END ? NO_PIT : table.pit(entry);
    const end = this.listMoves(board, favourite);
    for (let at = board * WIDTH; at < end; at++) {
      const pit = (this.moves[at] ?? 0) & (WIDTH - 1);
      const value = this.testMove(boards.sow(board, pit), target, depth);
      if (this.stopped) return 0;
      if (value >= target) {
        table.saveLower(board, value, depth, this.nodes - nodesBefore, pit);
        return value;
      }
      best = Math.max(best, value);
    }
    table.saveUpper(board, best, depth, this.nodes - nodesBefore);
    return best;
  }

  /** Sorts a board's moves into `moves`. Gives the index after the last. */
  private listMoves(board: number, favourite: number): number {
    const { boards, moves } = this;
    const first = board * WIDTH;
    let end = first;
    for (let pit = 0; pit < boards.pits; pit++) {
      if (boards.stones(board, pit) === 0) continue;
      const rank = pit === favourite ? FIRST_OF_ALL : promise(boards, board, pit);
      const move = rank * WIDTH + pit;
      let at = end++;
      for (; at > first && (moves[at - 1] ?? 0) < move; at--) moves[at] = moves[at - 1] ?? 0;
      moves[at] = move;
    }
    return end;
  }

  private outOfTime(): boolean {
    return this.nodes % NODES_BETWEEN_CLOCK_READS === 0 && performance.now() > this.deadline;
  }
}
