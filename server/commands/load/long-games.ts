import {
  countStones,
  legalPits,
  sow,
  startPosition,
  type Side,
  type Sowing,
} from '../../../shared/games/kalah/board.js';

export interface ScriptedMove {
  seat: Side;
  pit: number;
}

const scripts = new Map<number, ScriptedMove[]>();
const DIFFERENT_GAMES = 64;

/** A standard Kalah game in which both sides bank as little as they can, so that it lasts. */
export function longGame(number: number): ScriptedMove[] {
  const variant = number % DIFFERENT_GAMES;
  const script = scripts.get(variant) ?? playOut(variant);
  scripts.set(variant, script);
  return script;
}

/** The variant chooses the first three moves. */
function playOut(variant: number): ScriptedMove[] {
  const script: ScriptedMove[] = [];
  for (let position = startPosition(6, 6); ;) {
    const seat = position.turn;
    const choices = legalPits(position).map((pit) => ({ pit, ...sow(position, pit, 'always') }));
    const opening = script.length < 3 && choices[(variant >> (2 * script.length)) % 4];
    const chosen = opening || choices.sort((a, b) => haste(a) - haste(b))[0];
    if (!chosen) return script;
    script.push({ seat, pit: chosen.pit });
    position = chosen.position;
  }
}

function haste({ position, path, winner }: Sowing): number {
  return winner === null ? 100 * countStones(position.stores) + path.length : Number.MAX_VALUE;
}
