import { countStones, opponent, type Capture, type Position } from '../../../shared/kalah/board.js';

export const MAX_PITS = 8;

/** No line is followed further than this many moves. */
export const MAX_DEPTH = 250;

/** The board that a search starts from. */
export const ROOT = 0;

const CELLS = 2 * MAX_PITS;
const BOARDS = (MAX_DEPTH + 2) * MAX_PITS;

/** The boards of one ply lie side by side, so each of a board's moves has a place of its own. */
export const boardAfter = (board: number, pit: number): number =>
  (board | (MAX_PITS - 1)) + 1 + pit;

const cells = new Int16Array(BOARDS * CELLS);
const stonesInPlay = new Int16Array(BOARDS);
const gains = new Int16Array(BOARDS);
const extraTurns = new Uint8Array(BOARDS);

export class Boards {
  readonly pits: number;
  private readonly capturesAlone: boolean;

  constructor(pits: number, capture: Capture) {
    this.pits = pits;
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
    const next = boardAfter(board, pit);
    const from = board * CELLS;
    const hand = cells[from + pit] ?? 0;

    // Holes count from the mover's first pit: their row, their store, then the other row.
    const lap = 2 * pits + 1;
    const laps = hand < lap ? 0 : (hand / lap) | 0;
    const reach = pit + hand - laps * lap;
    const last = reach < lap ? reach : reach - lap;
    const again = last === pits;
    const own = next * CELLS + (again ? 0 : pits);
    const other = next * CELLS + (again ? pits : 0);

    let ownStones = 0;
    for (let i = 0; i < pits; i++) {
      const passed = (atMost(pit + 1, i) & atMost(i, reach)) | atMost(i + lap, reach);
      const stones = (cells[from + i] ?? 0) + laps + passed;
      cells[own + i] = stones;
      ownStones += stones;
      cells[other + i] = (cells[from + pits + i] ?? 0) + laps + atMost(pits + 1 + i, reach);
    }
    cells[own + pit] = laps;
    ownStones -= hand;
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

    const left = this.inPlay(board) - stored;
    const over = ownStones === 0 || ownStones === left;
    stonesInPlay[next] = over ? 0 : left;
    gains[next] = over ? stored + 2 * ownStones - left : stored;
    extraTurns[next] = again ? 1 : 0;
    return next;
  }
}

/** 1 if `a <= b`, else 0, without a branch for the processor to guess wrong. */
const atMost = (a: number, b: number): number => (a - b - 1) >>> 31;
