import {
  countStones,
  legalPits,
  opponent,
  sow,
  type Capture,
  type Position,
} from '../../../../shared/games/kalah/board.js';
import { Boards, ROOT } from './boards.js';
import { promise } from './heuristics.js';
import { Search } from './search.js';
import { Table, TO_THE_END } from './table.js';

/** What a search found. It is proven if its depth is `TO_THE_END`. */
export interface Verdict {
  /** The final store margin for the side to move. */
  value: number;
  pit: number;
  /** The turns looked ahead. */
  depth: number;
}

const lead = ({ stores, turn }: Position): number => stores[turn] - stores[opponent(turn)];

/** Thinks about positions of one board size and capture rule. Deadlines are `performance.now()`s. */
export class Engine {
  private readonly boards: Boards;
  private readonly table: Table;
  private readonly search: Search;

  /** `memory` becomes the transposition table. Its length is a power of two. */
  constructor(
    pits: number,
    private readonly capture: Capture,
    memory: Uint8Array,
  ) {
    this.boards = new Boards(pits, capture);
    this.table = new Table(this.boards, memory);
    this.search = new Search(this.boards, this.table);
  }

  get nodes(): number {
    return this.search.nodes;
  }

  /** Tries for a proof, and failing that looks as far ahead as the rest of the time allows. */
  think(position: Position, deadline: number): Verdict {
    const now = performance.now();
    return (
      this.prove(position, now + timeForProof(position, deadline - now)) ??
      this.deepen(position, TO_THE_END - 1, deadline)
    );
  }

  /** The value under perfect play, or `null` if time runs out. */
  prove(position: Position, deadline: number): Verdict | null {
    this.search.runUntil(deadline);
    return this.converge(position, firstGuess(position), TO_THE_END);
  }

  /** Looks one turn further at a time, and gives the deepest verdict that it finished. */
  deepen(position: Position, maxDepth: number, deadline: number): Verdict {
    this.search.runUntil(deadline);
    let verdict = firstGuess(position);
    while (verdict.depth < maxDepth) {
      const deeper = this.converge(position, verdict, verdict.depth + 1);
      if (!deeper) break;
      verdict = deeper;
    }
    return verdict;
  }

  /** The first of `pits` that is worth at least `value`, or `null` if none is found in time. */
  firstWorth(
    position: Position,
    pits: number[],
    { value, depth }: Omit<Verdict, 'pit'>,
    deadline: number,
  ): number | null {
    if (depth === 0) return null;
    this.search.runUntil(deadline);
    const bound = this.test(position, pits, value, depth);
    return bound && bound.value >= value ? bound.pit : null;
  }

  /** Best play from a verdict's move on, as far as the verdict looked and time allows. */
  line(start: Position, verdict: Verdict, deadline: number): number[] {
    this.search.runUntil(deadline);
    const line: number[] = [];
    let position = start;
    for (let best: Verdict | null = verdict; best;) {
      line.push(best.pit);
      const sown = sow(position, best.pit, this.capture);
      const depth: number = sown.again || best.depth === TO_THE_END ? best.depth : best.depth - 1;
      if (sown.winner !== null || depth <= 0) break;
      position = sown.position;
      const value: number = sown.again ? best.value : 0 - best.value;
      // A move that keeps the value is usually in the table. Only an estimate can fail to hold.
      const kept = this.test(position, this.ordered(position), value, depth);
      best = kept && kept.value < value ? this.converge(position, kept, depth) : kept;
    }
    return line;
  }

  /** The legal pits, the likeliest first. Without a favourite, the table's comes first. */
  private ordered(position: Position, favourite?: number): number[] {
    const { boards, table } = this;
    boards.setRoot(position);
    const first = favourite ?? table.pit(table.lookUp(ROOT));
    const rank = (pit: number): number => (pit === first ? Infinity : promise(boards, ROOT, pit));
    return legalPits(position).sort((a, b) => rank(b) - rank(a));
  }

  /** MTD(f): tests values, starting from a guess, until the lower and upper bounds meet. */
  private converge(position: Position, guess: Verdict, depth: number): Verdict | null {
    let lower = { ...guess, value: -Infinity };
    let upper = Infinity;
    for (let { value } = guess; lower.value < upper;) {
      const target = Math.max(value, lower.value + 1);
      const pits = this.ordered(position, lower.depth > 0 ? lower.pit : undefined);
      const bound = this.test(position, pits, target, depth);
      if (!bound) return null;
      value = bound.value;
      if (value >= target) lower = bound;
      else upper = value;
    }
    return lower;
  }

  /** A lower bound from the first of `pits` that reaches `target`, or else an upper bound on all. */
  private test(position: Position, pits: number[], target: number, depth: number): Verdict | null {
    const { boards, search } = this;
    const ahead = lead(position);
    boards.setRoot(position);
    let best: Verdict | null = null;
    for (const pit of pits) {
      // `| 0` turns what may be a double into the small integer that the search is compiled for.
      const value = ahead + search.testMove(boards.sow(ROOT, pit), (target - ahead) | 0, depth | 0);
      if (search.stopped) return null;
      if (!best || value > best.value) best = { value, pit, depth };
      if (value >= target) break;
    }
    return best;
  }
}

/** Most of the time if a proof is in reach. Two more stones in play about double its cost. */
function timeForProof({ pits }: Position, timeMs: number): number {
  const inReach = countStones(pits.flat()) <= 20 + 2 * Math.log2(timeMs);
  return timeMs * (inReach ? 0.8 : 0.2);
}

function firstGuess(position: Position): Verdict {
  return { value: lead(position), pit: Math.max(...legalPits(position)), depth: 0 };
}
