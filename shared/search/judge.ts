import type { GameResult } from '../game/game.js';

/** Each step takes a little off an ending, so a bot hurries to win and is slow to lose. */
const FADE = 0.999;
/** How much better the best of the losers is off than the last. */
const PLACE_WEIGHT = 0.8;
/** How much a score counts that is played for alone, or all together. */
const SCORE_WEIGHT = 0.45;

/** Where a line of play led. */
export interface Ending {
  /** `null` if the game does not count, or the line was given up. */
  result: GameResult | null;
  /** Counted from the position in which the bot is to move. */
  steps: number;
}

/** Says what endings are worth to a seat, from -1 to 1. */
export class Judge {
  // Scores have no scale, so one is measured against those that this search has seen.
  #lowest = Infinity;
  #highest = -Infinity;

  worth({ result, steps }: Ending, seat: number): number {
    if (!result) return 0;
    const rank = rankOf(result, seat);
    const score = commonScore(result);
    const worth = score === undefined ? rank : rank / 2 + SCORE_WEIGHT * this.#measure(score);
    return worth * FADE ** steps;
  }

  #measure(score: number): number {
    this.#lowest = Math.min(this.#lowest, score);
    this.#highest = Math.max(this.#highest, score);
    const range = this.#highest - this.#lowest;
    return range === 0 ? 0 : (2 * (score - this.#lowest)) / range - 1;
  }
}

/** Whether the seat could ask for nothing better. */
export const isOutrightWin = ({ result }: Ending, seat: number): boolean =>
  result !== null && rankOf(result, seat) === 1 && commonScore(result) === undefined;

function rankOf(result: GameResult, seat: number): number {
  const { winners, draw } = result;
  if (winners.includes(seat)) return draw ? 0 : 0.5 + 0.5 / winners.length;
  if (draw && winners.length === 0) return 0;
  return PLACE_WEIGHT * shareBeaten(result, seat) - 1;
}

/** The share of the other seats that did worse. */
function shareBeaten({ winners, places, scores = [] }: GameResult, seat: number): number {
  const lowIsGood = places ?? winners.some((winner) => scores[winner] !== Math.max(...scores));
  const marks = (places ?? scores).map((mark) => (lowIsGood ? -mark : mark));
  const own = marks[seat] ?? -Infinity;
  return marks.filter((mark) => mark < own).length / Math.max(marks.length - 1, 1);
}

/** The score of a game for one, or of players who all get the same. */
function commonScore({ draw, scores = [] }: GameResult): number | undefined {
  return !draw && scores.every((score) => score === scores[0]) ? scores[0] : undefined;
}
