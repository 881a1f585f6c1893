import { samePosition, sow, type Capture, type Position, type Side } from './board.js';

/** The state is stored whole with every move, so it remembers no more than this. */
const MAX_SOWINGS = 32;

/** The latest sowings of a game, from which every position between them follows. */
export interface Past {
  from: Position;
  /** One digit for each pit that was sown since. */
  sown: string;
}

export function remember({ from, sown }: Past, pit: number, capture: Capture): Past {
  if (sown.length < MAX_SOWINGS) return { from, sown: `${sown}${pit}` };
  return { from: sow(from, Number(sown[0]), capture).position, sown: `${sown.slice(1)}${pit}` };
}

export interface Rewound {
  position: Position;
  past: Past;
  /** How many were undone. */
  sowings: number;
}

/** Goes back to before the latest sowing, by `side` if given. `null` if none is remembered. */
export function rewind(
  present: Position,
  { from, sown }: Past,
  capture: Capture,
  side?: Side,
): Rewound | null {
  let latest: Rewound | null = null;
  let position = from;
  for (let kept = 0; kept < sown.length; kept++) {
    if (side === undefined || position.turn === side) {
      latest = { position, past: { from, sown: sown.slice(0, kept) }, sowings: sown.length - kept };
    }
    position = sow(position, Number(sown[kept]), capture).position;
  }
  // A game that is built on Kalah may have changed the board in ways of its own.
  return samePosition(position, present) ? latest : null;
}
