export type Side = 0 | 1;
export type Winner = Side | 'draw';
export type Capture = 'always' | 'occupied';

export interface Position {
  /** By side, each row in sowing order. */
  pits: [number[], number[]];
  stores: [number, number];
  turn: Side;
}

/** A place for stones. The number after a side's last pit is its store. */
export interface Hole {
  side: Side;
  pit: number;
}

export interface Sowing {
  position: Position;
  /** Where each stone fell, in order. */
  path: Hole[];
  /** Stones that a capture moved to the store, the capturing one included. */
  captured: number;
  /** The last stone fell in the mover's store. */
  again: boolean;
  winner: Winner | null;
}

export const opponent = (side: Side): Side => (side === 0 ? 1 : 0);

export const countStones = (holes: number[]): number => holes.reduce((sum, n) => sum + n, 0);

/** Leaves out the rest of a state. */
export const positionOf = ({ pits, stores, turn }: Position): Position => ({ pits, stores, turn });

export const samePosition = (a: Position, b: Position): boolean =>
  JSON.stringify(positionOf(a)) === JSON.stringify(positionOf(b));

export function startPosition(pits: number, stones: number): Position {
  const row = (): number[] => Array.from({ length: pits }, () => stones);
  return { pits: [row(), row()], stores: [0, 0], turn: 0 };
}

export function legalPits({ pits, turn }: Position): number[] {
  return pits[turn].flatMap((stones, pit) => (stones > 0 ? [pit] : []));
}

/** Plays one of the `legalPits` for the side to move. */
export function sow(before: Position, pit: number, capture: Capture): Sowing {
  const mover = before.turn;
  const size = before.pits[mover].length;
  const pits: Position['pits'] = [[...before.pits[0]], [...before.pits[1]]];
  const stores: Position['stores'] = [...before.stores];

  const path: Hole[] = [];
  let last: Hole = { side: mover, pit };
  for (let hand = takeAll(pits[mover], pit); hand > 0; hand--) {
    last = nextHole(last, mover, size);
    path.push(last);
    if (last.pit === size) stores[mover]++;
    else pits[last.side][last.pit] = (pits[last.side][last.pit] ?? 0) + 1;
  }

  const again = last.pit === size;
  const facing = size - 1 - last.pit;
  const captures =
    last.side === mover &&
    pits[mover][last.pit] === 1 &&
    (capture === 'always' || pits[opponent(mover)][facing] !== 0);
  const captured = captures
    ? takeAll(pits[mover], last.pit) + takeAll(pits[opponent(mover)], facing)
    : 0;
  stores[mover] += captured;

  const position = { pits, stores, turn: again ? mover : opponent(mover) };
  if (pits.every((row) => countStones(row) > 0)) {
    return { position, path, captured, again, winner: null };
  }
  const swept = sweep(position);
  return { position: swept, path, captured, again, winner: fullerStore(swept) };
}

function takeAll(row: number[], pit: number): number {
  const stones = row[pit] ?? 0;
  row[pit] = 0;
  return stones;
}

function nextHole({ side, pit }: Hole, mover: Side, size: number): Hole {
  const lastOfSide = side === mover ? size : size - 1;
  return pit < lastOfSide ? { side, pit: pit + 1 } : { side: opponent(side), pit: 0 };
}

function sweep({ pits, stores, turn }: Position): Position {
  return {
    pits: [pits[0].map(() => 0), pits[1].map(() => 0)],
    stores: [stores[0] + countStones(pits[0]), stores[1] + countStones(pits[1])],
    turn,
  };
}

function fullerStore({ stores: [first, second] }: Position): Winner {
  if (first === second) return 'draw';
  return first > second ? 0 : 1;
}
