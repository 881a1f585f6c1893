import type { Runner } from './runner.js';

type Standing = Pick<Runner, 'time' | 'left' | 'distance'>;

/** Finishers come first, by time. The others follow by distance, and those who left come last. */
function isAhead(one: Standing, other: Standing): boolean {
  if (one.time !== undefined || other.time !== undefined) {
    return (one.time ?? Infinity) < (other.time ?? Infinity);
  }
  return one.left === other.left ? one.distance > other.distance : !one.left;
}

/** By seat, from 1. Those who are level share a place. */
export const placesOf = (runners: Standing[]): number[] =>
  runners.map((runner) => 1 + runners.filter((other) => isAhead(other, runner)).length);

/** Nobody wins by leaving, or by standing at the start. */
export function winnersOf(runners: Standing[]): number[] {
  const places = placesOf(runners);
  return runners.flatMap(({ left, distance }, seat) =>
    places[seat] === 1 && !left && distance > 0 ? seat : [],
  );
}
