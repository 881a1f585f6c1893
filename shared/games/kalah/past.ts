import {
  countStones,
  samePosition,
  sow,
  startPosition,
  type Capture,
  type Position,
  type Side,
} from './board.js';

/** The state is stored whole with every move, so it remembers no more than this. */
const MAX_SOWINGS = 100;

/** The latest sowings of a game, from which every position between them follows. */
export interface Past {
  /** Left out while it is the usual start, since a second board makes each move cost more. */
  from?: Position;
  /** One digit for each pit that was sown since. */
  sown: string;
}

type Present = Position & { capture: Capture };

function originOf({ from }: Past, { pits, stores }: Position): Position {
  const size = pits[0].length;
  return from ?? startPosition(size, countStones([...pits.flat(), ...stores]) / (2 * size));
}

export function remember(present: Present, past: Past, pit: number): Past {
  const sown = `${past.sown}${pit}`;
  if (sown.length <= MAX_SOWINGS) return { ...past, sown };
  const { position } = sow(originOf(past, present), Number(sown[0]), present.capture);
  return { from: position, sown: sown.slice(1) };
}

export interface Rewound {
  position: Position;
  past: Past;
  /** How many were undone. */
  sowings: number;
}

/** Goes back to before the latest sowing, by `side` if given. `null` if none is remembered. */
export function rewind(present: Present, past: Past, side?: Side): Rewound | null {
  const { sown } = past;
  let latest: Rewound | null = null;
  let position = originOf(past, present);
  for (let kept = 0; kept < sown.length; kept++) {
    if (side === undefined || position.turn === side) {
      const sowings = sown.length - kept;
      latest = { position, past: { ...past, sown: sown.slice(0, kept) }, sowings };
    }
    position = sow(position, Number(sown[kept]), present.capture).position;
  }
  // A game that is built on Kalah may have changed the board in ways of its own.
  return samePosition(position, present) ? latest : null;
}
