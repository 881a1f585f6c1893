import { copyFields } from './copy.js';
import { unescapeKey, type Operation } from './operation.js';
import { isRecord, type Fields } from './plain.js';

type Container = Fields | unknown[];

const INDEX = /^(0|[1-9]\d*)$/;

/**
 * Gives the patched value, which shares all that is unchanged with the given one, and leaves that
 * as it was. Throws if the patch does not apply.
 */
export function applyPatch(value: unknown, patch: readonly Operation[]): unknown {
  const top: Fields = { '': value };
  const copies = new Set<unknown>();
  for (const operation of patch) {
    const steps = operation.path.split('/');
    let parent: Container = top;
    let key = steps.shift() ?? '';
    for (const step of steps) {
      const part = partOf(parent, key, operation);
      if (!Array.isArray(part) && !isRecord(part)) throw misfit(operation);
      const own: Container = copies.has(part) ? part : shallowCopy(part);
      if (own !== part) {
        set(parent, key, own);
        copies.add(own);
      }
      parent = own;
      key = unescapeKey(step);
    }
    carryOut(operation, parent, key);
  }
  return top[''];
}

const shallowCopy = (part: Container): Container =>
  Array.isArray(part) ? [...part] : copyFields(part);

function carryOut(operation: Operation, parent: Container, key: string): void {
  if (operation.op !== 'add') partOf(parent, key, operation);
  if (operation.op === 'remove') {
    if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else Reflect.deleteProperty(parent, key);
  } else if (operation.op === 'add' && Array.isArray(parent)) {
    if (!INDEX.test(key) || Number(key) > parent.length) throw misfit(operation);
    parent.splice(Number(key), 0, operation.value);
  } else set(parent, key, operation.value);
}

function partOf(parent: Container, key: string, operation: Operation): unknown {
  if (Array.isArray(parent)) {
    if (INDEX.test(key) && Number(key) < parent.length) return parent[Number(key)];
  } else if (Object.hasOwn(parent, key)) return parent[key];
  throw misfit(operation);
}

function set(parent: Container, key: string, value: unknown): void {
  if (Array.isArray(parent)) parent[Number(key)] = value;
  else if (key !== '__proto__') parent[key] = value;
  else {
    // Players' text becomes keys, and assigning to this one would change the prototype.
    const field = { value, enumerable: true, writable: true, configurable: true };
    Object.defineProperty(parent, key, field);
  }
}

const misfit = ({ op, path }: Operation): Error =>
  new Error(`The patch does not apply: it cannot ${op} ${JSON.stringify(path)}.`);
