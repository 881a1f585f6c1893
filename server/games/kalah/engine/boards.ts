import {
  countStones,
  opponent,
  type Capture,
  type Position,
} from '../../../../shared/games/kalah/board.js';

/** Room for the pits of the widest board. A power of two, so that bits can hold a pit. */
export const WIDTH = 8;

/** The board that a search starts from. */
export const ROOT = 0;

/** A search that meets a longer line gives up. */
export const BOARD_COUNT = 1000;

const CELLS = 2 * WIDTH;

// Every search starts by setting its root, so a thread needs only one stack. As constants of the
// module, the arrays are also quicker to reach than fields would be.
const cells = new Int16Array(BOARD_COUNT * CELLS);
const stonesInPlay = new Int16Array(BOARD_COUNT);
const gains = new Int16Array(BOARD_COUNT);
const extraTurns = new Uint8Array(BOARD_COUNT);

/** 1 if `a <= b`, else 0, without a branch for the processor to guess wrong. */
const atMost = (a: number, b: number): number => (a - b - 1) >>> 31;

/**
 * The boards along the line being searched, each named by its ply and seen from its mover's side.
 * They have no stores: best play does not depend on what is already won.
 */
export class Boards {
  readonly capturesAlone: boolean;

  constructor(
    readonly pits: number,
    capture: Capture,
  ) {
    this.capturesAlone = capture === 'always';
  }

  setRoot({ pits, turn }: Position): void {
    const rows = [...pits[turn], ...pits[opponent(turn)]];
    cells.set(rows, ROOT * CELLS);
    stonesInPlay[ROOT] = countStones(rows);
  }

  /** Cells count through the mover's row and on through the opponent's. */
  stones(board: number, cell: number): number {
    return cells[board * CELLS + cell] ?? 0;
  }

  /** The stones outside the stores: none once the game is over. */
  inPlay(board: number): number {
    return stonesInPlay[board] ?? 0;
  }

  /** What the move that led to this board added to its player's margin. */
  gain(board: number): number {
    return gains[board] ?? 0;
  }

  /** Whether the player whose move led to this board moves again. */
  again(board: number): boolean {
    return extraTurns[board] === 1;
  }

  /** Plays a pit that holds stones, and gives the board that results. */
  sow(board: number, pit: number): number {
    const { pits } = this;
    const next = board + 1;
    const from = board * CELLS;
    const hand = cells[from + pit] ?? 0;

    // Holes count from the mover's first pit: their row, their store, then the other row.
    // After the whole laps, the rest of the hand falls in the holes up to `reach`.
    const lap = 2 * pits + 1;
    const laps = hand < lap ? 0 : (hand / lap) | 0;
    const reach = pit + hand - laps * lap;
    const last = reach < lap ? reach : reach - lap;
    const again = last === pits;
    const own = next * CELLS + (again ? 0 : pits);
    const other = next * CELLS + (again ? pits : 0);

    let ownStones = -hand;
    for (let i = 0; i < pits; i++) {
      const passed = (atMost(pit + 1, i) & atMost(i, reach)) | atMost(i + lap, reach);
      const stones = (cells[from + i] ?? 0) + laps + passed;
      ownStones += stones;
      cells[own + i] = stones;
      cells[other + i] = (cells[from + pits + i] ?? 0) + laps + atMost(pits + 1 + i, reach);
    }
    cells[own + pit] = laps;
    let stored = laps + atMost(pits, reach);

    if (last < pits && cells[own + last] === 1) {
      const facing = other + pits - 1 - last;
      const prey = cells[facing] ?? 0;
      if (prey > 0 || this.capturesAlone) {
        cells[own + last] = cells[facing] = 0;
        ownStones--;
        stored += prey + 1;
      }
    }

    const otherStones = this.inPlay(board) - stored - ownStones;
    const over = ownStones === 0 || otherStones === 0;
    stonesInPlay[next] = over ? 0 : ownStones + otherStones;
    gains[next] = over ? stored + ownStones - otherStones : stored;
    extraTurns[next] = again ? 1 : 0;
    return next;
  }
}
