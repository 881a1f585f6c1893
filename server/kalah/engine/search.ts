import { boardAfter, MAX_DEPTH, MAX_PITS, type Boards } from './boards.js';
import { keyOf } from './keys.js';
import { MISSING, NO_PIT, PROVEN, type Table } from './table.js';

const NODES_BETWEEN_CLOCK_READS = 1024;
const queue = new Int32Array((MAX_DEPTH + 2) * MAX_PITS);

export class Search {
  nodes = 0;
  proven = false;
  timedOut = false;
  deadline = Infinity;

  constructor(
    readonly boards: Boards,
    private readonly table: Table,
  ) {}

  testMove(next: number, target: number, depth: number): number {
    const gain = this.boards.gain(next);
    return this.boards.again(next)
      ? gain + this.test(next, target - gain, depth - 1)
      : gain - this.test(next, gain - target + 1, depth - 1);
  }

  private test(board: number, target: number, depth: number): number {
    const { boards, table } = this;
    const inPlay = boards.inPlay(board);
    this.proven = true;
    if (target <= -inPlay) return -inPlay;
    if (target > inPlay) return inPlay;
    if (depth === 0) {
      this.proven = false;
      return 0;
    }

    const key = keyOf(boards, board);
    const known = table.find(key);
    let hint = NO_PIT;
    if (known !== MISSING) {
      if (table.lower(known) >= target && table.lowerDepth(known) >= depth) {
        this.proven = table.lowerDepth(known) === PROVEN;
        return table.lower(known);
      }
      if (table.upper(known) < target && table.upperDepth(known) >= depth) {
        this.proven = table.upperDepth(known) === PROVEN;
        return table.upper(known);
      }
      hint = table.pit(known);
    }

    const start = this.nodes++;
    if (start % NODES_BETWEEN_CLOCK_READS === 0) this.timedOut = performance.now() > this.deadline;

    const first = boardAfter(board, 0);
    let end = first;
    for (let pit = 0; pit < boards.pits; pit++) {
      if (boards.stones(board, pit) === 0) continue;
      const next = boards.sow(board, pit);
      const promise = pit === hint ? 2000 : boards.again(next) ? 1000 : boards.gain(next);
      const rank = promise * MAX_PITS + pit;
      let at = end++;
      for (; at > first && (queue[at - 1] ?? 0) < rank; at--) queue[at] = queue[at - 1] ?? 0;
      queue[at] = rank;
    }

    let best = -inPlay;
    let proven = true;
    for (let at = first; at < end; at++) {
      const pit = (queue[at] ?? 0) & (MAX_PITS - 1);
      const value = this.testMove(first + pit, target, depth);
      if (this.timedOut) return 0;
      if (value >= target) {
        table.setLower(
          table.claim(key, this.nodes - start),
          value,
          this.proven && key > 0 ? PROVEN : depth,
          pit,
        );
        return value;
      }
      best = Math.max(best, value);
      proven &&= this.proven;
    }
    table.setUpper(table.claim(key, this.nodes - start), best, proven && key > 0 ? PROVEN : depth);
    this.proven = proven;
    return best;
  }
}
