import { legalPits, opponent, type Capture, type Position } from '../../../shared/kalah/board.js';
import { Boards, MAX_DEPTH, ROOT } from './boards.js';
import { Search } from './search.js';
import type { Table } from './table.js';

/** What a search to some depth found. */
export interface Verdict {
  /** The final store margin for the side to move. */
  value: number;
  exact: boolean;
  pit: number;
  depth: number;
}

const lead = ({ stores, turn }: Position): number => stores[turn] - stores[opponent(turn)];

export class Engine {
  private readonly search: Search;

  constructor(pits: number, capture: Capture, table: Table) {
    table.clear();
    this.search = new Search(new Boards(pits, capture), table);
  }

  get nodes(): number {
    return this.search.nodes;
  }

  /** Lets the searches that follow run for this long in all. */
  allow(timeMs: number): void {
    this.search.deadline = performance.now() + timeMs;
    this.search.timedOut = false;
  }

  deepen(position: Position, maxDepth = MAX_DEPTH): Verdict {
    let verdict: Verdict = {
      value: lead(position),
      exact: false,
      pit: legalPits(position)[0] ?? 0,
      depth: 0,
    };
    while (!verdict.exact && verdict.depth < maxDepth) {
      const deeper = this.converge(position, verdict, Math.min(maxDepth, verdict.depth + 2));
      if (!deeper) break;
      verdict = deeper;
    }
    return verdict;
  }

  /** The first of `pits` that is worth at least `target`, unless time runs out. */
  firstToReach(
    position: Position,
    pits: number[],
    target: number,
    depth: number,
  ): number | undefined {
    const bound = this.test(position, pits, target, depth);
    return bound && bound.value >= target ? bound.pit : undefined;
  }

  private converge(position: Position, guess: Verdict, depth: number): Verdict | null {
    let lower: Verdict = { ...guess, value: -Infinity };
    let upper: Verdict = { ...guess, value: Infinity };
    for (let { value } = guess; lower.value < upper.value;) {
      const target = Math.max(value, lower.value + 1);
      const pits = [lower.pit, ...legalPits(position).filter((pit) => pit !== lower.pit)];
      const bound = this.test(position, pits, target, depth);
      if (!bound) return null;
      if (bound.value >= target) lower = bound;
      else upper = bound;
      value = bound.value;
    }
    return { ...lower, exact: lower.exact && upper.exact };
  }

  private test(position: Position, pits: number[], target: number, depth: number): Verdict | null {
    const { search } = this;
    const ahead = lead(position);
    search.boards.setRoot(position);
    const upper = { value: -Infinity, exact: true, pit: 0, depth };
    for (const pit of pits) {
      const value = ahead + search.testMove(search.boards.sow(ROOT, pit), target - ahead, depth);
      if (search.timedOut) return null;
      if (value >= target) return { value, exact: search.proven, pit, depth };
      upper.value = Math.max(upper.value, value);
      upper.exact &&= search.proven;
    }
    return upper;
  }
}
