export type Fields = Record<string, unknown>;

// A Date, a Set or an instance of a class is neither of these, and is never looked into.

export const isList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && !('toJSON' in value);

export function isRecord(value: unknown): value is Fields {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null) return false;
  return !('toJSON' in value && typeof value.toJSON === 'function');
}

/** Whether JSON has this key. */
export function holds(record: Fields, key: string): boolean {
  if (!Object.hasOwn(record, key)) return false;
  const value = record[key];
  return value !== undefined && typeof value !== 'function' && typeof value !== 'symbol';
}

/** True only if both give the same JSON, key order included. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isList(a)) {
    if (!isList(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!isSame(a[index], b[index])) return false;
    return true;
  }
  if (!isRecord(a) || !isRecord(b)) return false;
  const keys = Object.keys(a);
  let count = 0;
  for (const key in b) if (key !== keys[count++] || !isSame(a[key], b[key])) return false;
  return count === keys.length;
}

/** About the length of a value's JSON. It stops counting once that is over `limit`. */
export function lengthUpTo(value: unknown, limit: number): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value === 'number') return String(value).length;
  let length = 1;
  if (isList(value)) {
    for (let index = 0; index < value.length && length <= limit; index++) {
      length += 1 + lengthUpTo(value[index], limit - length);
    }
  } else if (isRecord(value)) {
    for (const key in value) {
      if (length > limit) break;
      length += key.length + 4 + lengthUpTo(value[key], limit - length);
    }
  } else return 'null'.length;
  return length;
}
