import { remembered, useStore } from './store.js';

/**
 * An option of a game's card, which this browser remembers. A stored value that the card does not
 * offer, as after an upgrade, gives way to the `standard` one.
 */
export function useOption<Value>(
  name: string,
  offered: readonly Value[],
  standard: NoInfer<Value>,
): [Value, (value: Value) => void] {
  const store = remembered(`option.${name}`);
  const stored = useStore(store);
  const value = offered.find((one) => JSON.stringify(one) === stored) ?? standard;
  return [value, (chosen) => (store.value = JSON.stringify(chosen))];
}

/** The values of a slider. */
export const valuesIn = ({ min, max }: { min: number; max: number }): number[] =>
  Array.from({ length: max - min + 1 }, (_, n) => min + n);
