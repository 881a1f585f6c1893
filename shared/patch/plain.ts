export type Fields = Record<string, unknown>;

/** Deeper parts are taken whole, so that a long chain cannot use up the stack. */
export const MAX_DEPTH = 64;

export const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null;

// A Date, a Set or an instance of a class is neither of the next two, and is never looked into.

export const isList = (value: unknown): value is unknown[] =>
  isObject(value) && Array.isArray(value) && value.toJSON === undefined;

export function isRecord(value: unknown): value is Fields {
  if (!isObject(value) || typeof value.toJSON === 'function') return false;
  // Asking for the prototype takes longer than all else that is done with a small object.
  if (value.constructor === Object) return true;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Whether JSON has this key. */
export function holds(record: Fields, key: string): boolean {
  if (!Object.hasOwn(record, key)) return false;
  const value = record[key];
  return value !== undefined && typeof value !== 'function' && typeof value !== 'symbol';
}

/** True only if both give the same JSON, key order included. */
export const isSame = (a: unknown, b: unknown): boolean => a === b || hasSameParts(a, b);

function hasSameParts(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return false;
  if (Array.isArray(a)) {
    if (!isList(a) || !isList(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!isSame(a[index], b[index])) return false;
    return true;
  }
  // The first test is for speed: this runs on every object of a state, in every step.
  const plain = a.constructor === Object && b.constructor === Object;
  if (!plain && !(isRecord(a) && isRecord(b))) return false;
  const keys = Object.keys(a);
  let count = 0;
  for (const key in b) {
    // Unlike `Object.hasOwn`, this costs nothing inside such a loop.
    if (!Object.prototype.hasOwnProperty.call(b, key)) return false;
    if (key !== keys[count++] || !isSame(a[key], b[key])) return false;
  }
  return count === keys.length;
}

/** True only if JSON would give a value back as it is. It gives up on one that is very deep. */
export function isPlainJson(value: unknown, depth = 0): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return true;
  if (depth > MAX_DEPTH) return false;
  if (isList(value)) {
    for (const item of value) if (!isPlainJson(item, depth + 1)) return false;
    return true;
  }
  if (!isRecord(value)) return false;
  for (const key in value) {
    const part = value[key];
    if (part !== undefined && !isPlainJson(part, depth + 1)) return false;
  }
  return true;
}

/** About the length of a value's JSON. It stops counting once that is over `limit`. */
export function lengthUpTo(value: unknown, limit: number): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value === 'number') return lengthOfNumber(value);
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

/** A guess, since writing a number out is slow. */
function lengthOfNumber(value: number): number {
  const size = Math.abs(value);
  if (size > 1e15 || Math.round(size * 1000) / 1000 !== size) return 17;
  let length = Number.isInteger(size) ? 1 : 3;
  for (let rest = size; rest >= 10; rest /= 10) length++;
  return length;
}
