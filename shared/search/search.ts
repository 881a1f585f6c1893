import { pickAny, readStopwatch, takeAny } from './impure.js';
import { isOutrightWin, Judge, type Ending } from './judge.js';
import type { Position, Simulator } from './simulator.js';

/** How much a move that was seldom tried is favoured over one that has done well. */
const EXPLORATION = 1.4;
/** A playout is given up after this many steps, or this share of the time. */
const PLAYOUT_LIMIT = { steps: 1000, share: 1 / 8 };

interface Node {
  position: Position;
  steps: number;
  branches: Branch[];
  visits: number;
  /** How the game ends from here with best play, once that is certain. */
  proven?: Ending;
}

interface Branch {
  action: unknown;
  visits: number;
  /** What those visits were worth to the seat that chooses. */
  total: number;
  /** Where the action leads, if that is always the same. */
  child?: Node;
  /** Or else where it has led so far, by position. */
  outcomes?: Map<string, Node>;
}

/**
 * A Monte Carlo tree search in which each seat plays for itself. A step of chance is taken afresh
 * on every visit, so its outcomes weigh as often as they come. Elsewhere, endings are proven.
 */
export class Search {
  readonly #judge = new Judge();
  readonly #deadline: number;
  readonly #playoutMs: number;
  readonly #root: Node;

  constructor(
    private readonly simulator: Simulator,
    start: Position,
    timeMs: number,
  ) {
    this.#deadline = readStopwatch() + timeMs;
    this.#playoutMs = timeMs * PLAYOUT_LIMIT.share;
    this.#root = this.#grow(start, 0);
  }

  /** Stops sooner if the time is up, or there is nothing to find out. */
  run(playouts: number): void {
    const root = this.#root;
    if (root.branches.length === 1) return;
    while (root.visits < playouts && !root.proven && this.#hasTime()) this.#visit();
  }

  bestAction(): unknown {
    const { branches, proven } = this.#root;
    const mean = ({ total, visits }: Branch): number => (visits === 0 ? 0 : total / visits);
    const exact = (branch: Branch): number | undefined => this.#exactWorth(this.#root, branch);
    const open = proven ? [] : branches.filter((branch) => exact(branch) === undefined);
    const settled = branches.filter((branch) => exact(branch) !== undefined);
    // Of equal endings, take the one on the way to which the others went wrong most often.
    const surest = best(
      settled.toSorted((a, b) => mean(b) - mean(a)),
      (branch) => exact(branch) ?? 0,
    );
    const likeliest = best(open, (branch) => branch.visits + mean(branch) / 2);
    const finalists = [surest, likeliest].filter((branch) => branch !== undefined);
    return best(finalists, (branch) => exact(branch) ?? mean(branch))?.action;
  }

  /** Walks down to a new position, plays the game out from there, and tells those above. */
  #visit(): void {
    const path: [Node, Branch][] = [];
    let node = this.#root;
    do {
      const branch = this.#choose(node);
      if (!branch) break;
      path.push([node, branch]);
      node = this.#follow(node, branch);
    } while (node.visits > 0 && !node.proven && (!node.position.byChance || this.#hasTime()));

    const ending = node.proven ?? this.#playOut(node);
    node.visits++;
    for (const [parent, branch] of path.reverse()) {
      parent.visits++;
      branch.visits++;
      branch.total += this.#worth(parent, ending);
      if (branch.child?.proven) this.#prove(parent);
    }
  }

  #choose(node: Node): Branch | undefined {
    const curiosity = EXPLORATION * Math.sqrt(Math.log(node.visits + 1));
    return best(node.branches, (branch) => {
      const { total, visits } = branch;
      const exact = this.#exactWorth(node, branch);
      return exact ?? (visits === 0 ? Infinity : total / visits + curiosity / Math.sqrt(visits));
    });
  }

  #follow(node: Node, branch: Branch): Node {
    if (branch.child) return branch.child;
    const position = this.simulator.play(node.position, branch.action);
    if (!position.byChance) return (branch.child = this.#grow(position, node.steps + 1));
    const key = JSON.stringify([position.seat, position.state]);
    const outcome = branch.outcomes?.get(key) ?? this.#grow(position, node.steps + 1);
    (branch.outcomes ??= new Map()).set(key, outcome);
    return outcome;
  }

  /** Makes a node, and tries each of its actions once, in case one ends the game. */
  #grow(position: Position, steps: number): Node {
    const node: Node = { position, steps, branches: [], visits: 0 };
    if (position.actions.length === 0) {
      node.proven = { result: this.simulator.resultAt(position), steps };
      return node;
    }
    const actions = [...position.actions];
    while (actions.length > 0) {
      const branch: Branch = { action: takeAny(actions), visits: 0, total: 0 };
      node.branches.push(branch);
      if (!this.#hasTime()) break;
      const end = this.simulator.finish(position, branch.action);
      if (end) branch.child = this.#grow(end, steps + 1);
    }
    if (actions.length === 0) this.#prove(node);
    return node;
  }

  /** A position is proven by one move that wins outright, or once all of its moves are. */
  #prove(node: Node): void {
    const { seat } = node.position;
    const endings = node.branches.map(({ child }) => child?.proven).filter((ending) => !!ending);
    const choice = best(endings, (ending) => this.#worth(node, ending));
    const wins = choice && seat !== null && isOutrightWin(choice, seat);
    if (wins || endings.length === node.branches.length) node.proven = choice;
  }

  #playOut(from: Node): Ending {
    const until = Math.min(this.#deadline, readStopwatch() + this.#playoutMs);
    const limit = from.steps + PLAYOUT_LIMIT.steps;
    let { position, steps } = from;
    for (; position.actions.length > 0 && steps < limit && readStopwatch() < until; steps++) {
      position = this.simulator.play(position, pickAny(position.actions));
    }
    return { result: this.simulator.resultAt(position), steps };
  }

  #worth({ position: { seat } }: Node, ending: Ending): number {
    return seat === null ? 0 : this.#judge.worth(ending, seat);
  }

  #exactWorth(node: Node, { child }: Branch): number | undefined {
    return child?.proven && this.#worth(node, child.proven);
  }

  #hasTime(): boolean {
    return readStopwatch() < this.#deadline;
  }
}

/** The first of the items with the highest mark. */
function best<Item>(items: readonly Item[], markOf: (item: Item) => number): Item | undefined {
  let leader: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const mark = markOf(item);
    if (mark <= highest) continue;
    leader = item;
    highest = mark;
  }
  return leader;
}
