import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { countStones, legalPits, sow } from '../../../../shared/games/kalah/board.js';

export const PERFECT_GAMES = JSON.parse(
  readFileSync(new URL('../../../cases/kalah-perfect-games.json', import.meta.url), 'utf8'),
).games;

export const anyCapture = fc.constantFrom('always', 'occupied');

/** Positions of every board size with up to `most` stones in play, spread out or in heaps. */
export function anyPosition(most) {
  const row = (size) =>
    fc.integer({ min: 1, max: most / 2 }).chain((stones) =>
      fc.array(fc.nat(stones), { minLength: size - 1, maxLength: size - 1 }).map((cuts) => {
        const ends = [...cuts.sort((a, b) => a - b), stones];
        return ends.map((end, pit) => end - (ends[pit - 1] ?? 0));
      }),
    );
  return fc.integer({ min: 3, max: 8 }).chain((size) =>
    fc.record({
      pits: fc.tuple(row(size), row(size)),
      stores: fc.tuple(fc.nat(20), fc.nat(20)),
      turn: fc.nat(1),
    }),
  );
}

export const margin = ({ stores }, side) => stores[side] - stores[1 - side];

export const inPlay = ({ pits }) => countStones(pits.flat());

export function playLine(position, line, capture) {
  return line.reduce((before, pit) => {
    if (!legalPits(before).includes(pit)) throw new Error(`Pit ${pit} cannot be played.`);
    return sow(before, pit, capture).position;
  }, position);
}

/** Plain minimax over the rules themselves: seat 0's final margin from a position. */
export function bruteForce(capture) {
  const known = new Map();
  return function solve(position) {
    const key = `${position.pits} ${position.turn}`;
    if (inPlay(position) > 0 && !known.has(key)) {
      const values = legalPits(position).map((pit) => solve(sow(position, pit, capture).position));
      known.set(key, (position.turn === 0 ? Math.max : Math.min)(...values) - margin(position, 0));
    }
    return margin(position, 0) + (known.get(key) ?? 0);
  };
}
