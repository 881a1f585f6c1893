import type { Hole, Side } from '../../../../../shared/games/kalah/board.js';

export interface Point {
  x: number;
  y: number;
}

/** A hollow with round ends, by its centre. */
export interface Bowl extends Point {
  width: number;
  height: number;
}

/** A board's measures in pixels. */
export interface Layout {
  width: number;
  height: number;
  /** From one pit to the next. */
  pitch: number;
  stoneSize: number;
  bowl: (hole: Hole) => Bowl;
}

const MAX_PITCH = 116;
/** Narrow pits grow tall instead, to hold their stones and to take a thumb. */
const MIN_PIT_HEIGHT = 88;
/** On a low screen, a pit shrinks as far as this. */
const LOWEST_PIT_HEIGHT = 52;
/** Room for the counts along each edge, and for the pit numbers between the rows. */
const EDGE = 36;
const MIDDLE = 40;

export function layOut(pits: number, near: Side, available: number, tallest = Infinity): Layout {
  const [store, rim] = available < 480 ? [1.1, 0.12] : [1.2, 0.22];
  const columns = pits + 2 * (store + rim);
  const headroom = Math.max((tallest - MIDDLE) / 2 - EDGE, LOWEST_PIT_HEIGHT);
  const pitch = Math.min(available / columns, MAX_PITCH, headroom);
  const pitHeight = Math.min(Math.max(pitch * 1.2, MIN_PIT_HEIGHT), headroom);
  const gap = pitch * 0.14;
  const width = pitch * columns;
  const height = 2 * (EDGE + pitHeight) + MIDDLE;

  function bowl({ side, pit }: Hole): Bowl {
    const own =
      pit === pits
        ? { x: (pits + store) / 2, y: 0, width: store, height: height - 2 * EDGE }
        : { x: pit - (pits - 1) / 2, y: (MIDDLE + pitHeight) / 2, width: 1, height: pitHeight };
    // The far side is the near side, turned half round.
    const turn = side === near ? 1 : -1;
    return {
      x: width / 2 + turn * own.x * pitch,
      y: height / 2 + turn * own.y,
      width: own.width * pitch - gap,
      height: own.height,
    };
  }

  return { width, height, pitch, stoneSize: Math.min(6 + pitch * 0.18, pitch * 0.38), bowl };
}
