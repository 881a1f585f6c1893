import { isList, isRecord, isSame } from './plain.js';

/** A deep copy. It is several times as fast as `structuredClone`, or as parsing the JSON again. */
export function copyJson<Value>(value: Value): Value;
export function copyJson(value: unknown): unknown {
  if (isList(value)) return value.map(copyJson);
  if (!isRecord(value)) return value;
  const copy = { ...value };
  for (const key in copy) {
    const part = copy[key];
    if (typeof part === 'object' && part !== null) copy[key] = copyJson(part);
  }
  return copy;
}

/** A copy that takes what it can from `model`, which must never change. */
export function copyOnto(model: unknown, value: unknown): unknown {
  if (isSame(model, value)) return model;
  if (isList(model) && isList(value)) return value.map((item, n) => copyOnto(model[n], item));
  if (!isRecord(model) || !isRecord(value)) return copyJson(value);
  const copy = { ...value };
  for (const key in copy)
    copy[key] = copyOnto(Object.hasOwn(model, key) ? model[key] : null, copy[key]);
  return copy;
}
