import { isList, isRecord } from './plain.js';

/** A deep copy. It is several times as fast as `structuredClone`, or as parsing the JSON again. */
export function copyJson<Value>(value: Value): Value;
export function copyJson(value: unknown): unknown {
  if (isList(value)) return value.map(copyJson);
  if (!isRecord(value)) return value;
  const copy = { ...value };
  for (const key in copy) {
    const part = copy[key];
    if (typeof part === 'object') copy[key] = copyJson(part);
  }
  return copy;
}
