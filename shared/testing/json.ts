import { forEachNonJson } from '../game/non-json.js';

/** Names the first part of a value that would not come back from JSON as it is, if there is one. */
export function findNonJson(value: unknown, name: string): string | null {
  let first: string | null = null;
  forEachNonJson(value, (path, problem) => {
    first ??= `${path.reduce<string>(stepInto, name)} ${problem}`;
  });
  return first;
}

/** Names the first place in which a value differs from the JSON that it was. */
export function findChange(before: unknown, after: unknown, path: string): string | null {
  if (!(before instanceof Object && after instanceof Object)) return before === after ? null : path;
  const [was, is] = [new Map(partsOf(before, path)), new Map(partsOf(after, path))];
  for (const place of [...was.keys(), ...is.keys()]) {
    const found = findChange(was.get(place), is.get(place), place);
    if (found) return found;
  }
  return null;
}

function partsOf(value: object, path: string): [string, unknown][] {
  if (Array.isArray(value))
    return Array.from(value, (item, index) => [stepInto(path, index), item]);
  // JSON drops a property that is undefined, and it reads as undefined afterwards too.
  return Object.entries(value).flatMap(([key, part]): [string, unknown][] =>
    part === undefined ? [] : [[stepInto(path, key), part]],
  );
}

const stepInto = (path: string, step: string | number): string =>
  typeof step === 'number' ? `${path}[${step}]` : `${path}.${step}`;
