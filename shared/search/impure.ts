// The only clock and unseeded chance in `shared`. They are for the search, and never for rules.

/** Node and browsers both have it, but `shared` is compiled with the types of neither. */
declare const performance: { now(): number };

export const readStopwatch = (): number => performance.now();

export const roll = (): number => Math.random();

/** Removes an item at random, or gives `undefined` if there is none. */
export const takeAny = <Item>(items: Item[]): Item | undefined =>
  items.splice(Math.floor(roll() * items.length), 1)[0];

export const pickAny = <Item>(items: readonly Item[]): Item | undefined =>
  items[Math.floor(roll() * items.length)];
