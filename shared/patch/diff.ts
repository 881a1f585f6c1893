import { realign } from './align.js';
import { escapeKey, type Operation } from './operation.js';
import { holds, isList, isRecord, isSame, lengthUpTo, MAX_DEPTH, type Fields } from './plain.js';

/** Adding or removing an item moves all behind it, and moving this many costs as much as a change. */
const MOVES_PER_CHANGE = 1000;
const OPERATION_LENGTH = '{"op":"replace","path":"","value":},'.length;
const MAX_INDEX = 2 ** 32 - 2;

/**
 * The operations that turn the JSON of one value into exactly that of another, key order included.
 * A part that is the same object in both is not looked at. Each path starts with `root`.
 * With more than `maxChanges` it gives up, and replaces the whole.
 */
export function diff(
  before: unknown,
  after: unknown,
  root: string,
  maxChanges = Infinity,
): Operation[] {
  const comparison = new Comparison(maxChanges);
  comparison.compare(before, after, root, 0);
  return comparison.givenUp ? [{ op: 'replace', path: root, value: after }] : comparison.operations;
}

/** Like `diff`, but it never replaces the whole. */
export function diffFields(before: Fields, after: Fields): Operation[] {
  const comparison = new Comparison(Infinity);
  comparison.compareRecords(before, after, '', 0);
  return comparison.operations;
}

class Comparison {
  readonly operations: Operation[] = [];
  /** About the length of the operations as JSON. */
  #length = 0;

  constructor(private changesLeft: number) {}

  get givenUp(): boolean {
    return this.changesLeft < 0;
  }

  compare(before: unknown, after: unknown, path: string, depth: number): void {
    if (before === after || this.givenUp) return;
    const [count, length] = [this.operations.length, this.#length];
    if (depth < MAX_DEPTH && isList(before) && isList(after)) {
      this.#compareLists(before, after, path, depth + 1);
    } else if (depth < MAX_DEPTH && isRecord(before) && isRecord(after)) {
      this.compareRecords(before, after, path, depth + 1);
    } else if (!isSame(before, after)) this.#write('replace', path, after);

    if (this.operations.length - count < 2) return;
    const spent = this.#length - length - OPERATION_LENGTH - path.length;
    if (lengthUpTo(after, spent) > spent) return;
    this.operations.length = count;
    this.#length = length;
    this.#write('replace', path, after);
  }

  compareRecords(before: Fields, after: Fields, path: string, depth: number): void {
    const pathTo = (key: string): string => `${path}/${escapeKey(key)}`;
    const oldKeys = Object.keys(before);
    for (const key of oldKeys) {
      if (!holds(after, key) && holds(before, key)) this.#remove(pathTo(key));
    }
    // A patch can only put a key at the end, so from the first that is out of place all are added.
    let place = 0;
    for (const key of Object.keys(after)) {
      if (!holds(after, key)) continue;
      const held = holds(before, key);
      const found = held ? oldKeys.indexOf(key, place) : -1;
      if (found >= 0) {
        place = found + 1;
        if (before[key] !== after[key]) this.compare(before[key], after[key], pathTo(key), depth);
        continue;
      }
      if (held) this.#remove(pathTo(key));
      this.#write('add', pathTo(key), after[key]);
      if (!sortsItself(key)) place = oldKeys.length;
    }
  }

  #compareLists(before: unknown[], after: unknown[], path: string, depth: number): void {
    let [from, to] = [0, 0];
    while (from < before.length && to < after.length) {
      if (this.givenUp) return;
      if (isSame(before[from], after[to])) {
        from++;
        to++;
        continue;
      }
      const [old, fresh] = realign(before, after, from, to);
      this.changesLeft -= (Math.abs(old - fresh) * (before.length - from)) / MOVES_PER_CHANGE;
      for (let n = 0; n < Math.max(old, fresh); n++) {
        if (fresh === 0) this.#remove(`${path}/${to}`);
        else if (old === 0) this.#write('add', `${path}/${to + n}`, after[to + n]);
        else this.compare(before[from + n], after[to + n], `${path}/${to + n}`, depth);
      }
      from += old;
      to += fresh;
    }
    for (let last = to + before.length - from - 1; last >= to; last--)
      this.#remove(`${path}/${last}`);
    for (; to < after.length; to++) this.#write('add', `${path}/${to}`, after[to]);
  }

  #write(op: 'add' | 'replace', path: string, value: unknown): void {
    this.changesLeft--;
    this.operations.push({ op, path, value });
    this.#length += OPERATION_LENGTH + path.length + lengthUpTo(value, Infinity);
  }

  #remove(path: string): void {
    this.operations.push({ op: 'remove', path });
    this.#length += OPERATION_LENGTH + path.length;
  }
}

/** JavaScript keeps such keys first and in ascending order, whenever they were added. */
const sortsItself = (key: string): boolean =>
  String(Number(key) >>> 0) === key && Number(key) <= MAX_INDEX;
