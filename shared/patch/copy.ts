import { fromJson, toJson } from './operation.js';
import { isList, isObject, isRecord, isSame, type Fields } from './plain.js';

/** A deep copy of plain JSON. It is several times as fast as `structuredClone`, or as parsing. */
export function copyJson<Value>(value: Value): Value;
export function copyJson(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map<unknown>(copyJson);
  const copy = { ...value };
  for (const key in value) {
    const part = value[key];
    if (isObject(part)) copy[key] = copyJson(part);
  }
  return copy;
}

/** A shallow copy to keep. A spread would give it a shape of its own, which slows all later reading. */
export const copyFields = (fields: Fields): Fields =>
  Object.hasOwn(fields, '__proto__') ? { ...fields } : Object.assign({}, fields);

/** A copy of any value, as a client would get it. */
export function throughJson<Value>(value: Value): Value;
export function throughJson(value: unknown): unknown {
  return fromJson(toJson(value));
}

/** A copy of any value that takes what it can from `model`, which must never change. */
export function copyOnto(model: unknown, value: unknown): unknown {
  if (!isObject(value)) return value;
  if (isSame(model, value)) return model;
  if (isList(model) && isList(value)) return value.map((item, n) => copyOnto(model[n], item));
  if (!isRecord(model) || !isRecord(value)) return throughJson(value);
  const copy = copyFields(value);
  for (const key of Object.keys(value)) {
    const part = value[key];
    if (isObject(part)) copy[key] = copyOnto(Object.hasOwn(model, key) ? model[key] : null, part);
  }
  return copy;
}
