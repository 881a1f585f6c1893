/** Names the first part of a value that would not come back from JSON as it is, if there is one. */
export function findNonJson(value: unknown, path: string, parents: unknown[] = []): string | null {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return null;
  if (typeof value === 'number') return Number.isFinite(value) ? null : `${path} is ${value}`;
  if (value === undefined) return `${path} is undefined`;
  if (typeof value !== 'object') return `${path} is a ${typeof value}`;
  if (parents.includes(value)) return `${path} contains itself`;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (!Array.isArray(value) && prototype !== null && prototype !== Object.prototype) {
    return `${path} is a ${value.constructor.name}`;
  }

  const within = [...parents, value];
  for (const [place, part] of partsOf(value, path)) {
    const found = findNonJson(part, place, within);
    if (found) return found;
  }
  return null;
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
  if (Array.isArray(value)) return Array.from(value, (item, index) => [`${path}[${index}]`, item]);
  // JSON drops a property that is undefined, and it reads as undefined afterwards too.
  return Object.entries(value).flatMap(([key, part]): [string, unknown][] =>
    part === undefined ? [] : [[`${path}.${key}`, part]],
  );
}
