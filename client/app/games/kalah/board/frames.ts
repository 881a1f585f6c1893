import {
  opponent,
  sow,
  type Capture,
  type Hole,
  type Position,
} from '../../../../../shared/games/kalah/board.js';

/** One picture of the board, which may be in the middle of a move. */
export interface Frame {
  /** By side: the pits, then the store. */
  counts: [number[], number[]];
  hand?: { over: Hole; stones: number };
  /** Holes whose stones are about to be captured. */
  taken?: Hole[];
}

export interface Step {
  frame: Frame;
  ms: number;
}

const MS = { lift: 130, stone: 130, allStones: 1200, capture: 380, settle: 320 };
/** A huge handful drops several stones a frame. */
const MAX_DROPS = 30;

export function still({ pits, stores }: Position): Frame {
  return {
    counts: [
      [...pits[0], stores[0]],
      [...pits[1], stores[1]],
    ],
  };
}

export const stonesIn = ({ counts }: Frame, { side, pit }: Hole): number => counts[side][pit] ?? 0;

export const sameHole = (a: Hole, b?: Hole): boolean => a.side === b?.side && a.pit === b.pit;

export const facing = ({ side, pit }: Hole, pits: number): Hole => ({
  side: opponent(side),
  pit: pits - 1 - pit,
});

function lifted(position: Position, pit: number): Frame {
  const frame = still(position);
  const over = { side: position.turn, pit };
  const stones = stonesIn(frame, over);
  return { ...added(frame, over, -stones), hand: { over, stones } };
}

/** A move as a hand would make it: lift, drop one by one, capture, clear the board. */
export function sowingSteps(before: Position, pit: number, capture: Capture): Step[] {
  const { path, captured, position, winner } = sow(before, pit, capture);
  const pits = before.pits[0].length;
  const stride = Math.ceil(path.length / MAX_DROPS);
  const dropMs = Math.min(MS.stone, (MS.allStones * stride) / path.length);

  let frame = lifted(before, pit);
  const steps: Step[] = [{ frame, ms: MS.lift }];
  path.forEach((over, dropped) => {
    const stones = path.length - dropped - 1;
    frame = { ...added(frame, over, 1), hand: { over, stones } };
    if (stones % stride === 0) steps.push({ frame, ms: dropMs });
  });

  const last = path.at(-1);
  if (last && captured > 0) {
    const taken = [last, facing(last, pits)];
    steps.push({ frame: { counts: frame.counts, taken }, ms: MS.capture });
    for (const hole of taken) frame = added(frame, hole, -stonesIn(frame, hole));
    frame = added(frame, { side: before.turn, pit: pits }, captured);
  }
  if (winner !== null) steps.push({ frame: { counts: frame.counts }, ms: MS.settle });
  return [...steps, { frame: still(position), ms: MS.settle }];
}

function added(frame: Frame, hole: Hole, stones: number): Frame {
  const counts: Frame['counts'] = [...frame.counts];
  counts[hole.side] = counts[hole.side].with(hole.pit, stonesIn(frame, hole) + stones);
  return { counts };
}
