/** Array indices and property names, from a value down to one of its parts. */
export type Path = readonly (string | number)[];

/** `problem` is such as "is a Set". The path is good only during the call. */
type Report = (path: Path, problem: string) => void;

/** Deeper parts go unchecked, so that the check itself cannot run out of stack. */
const MAX_DEPTH = 500;

const CYCLE = 'contains itself';

/** Reports each part of a value that would not come back from JSON as it is. */
export function forEachNonJson(value: unknown, report: Report): void {
  // This runs on every move, so it builds nothing for a part that is sound.
  const path: (string | number)[] = [];
  const parents: object[] = [];
  let cyclic = false;

  const visit = (part: unknown): void => {
    const problem = problemOf(part, parents);
    // The ways through a web of cycles are too many to walk, so the first ends the search.
    cyclic = problem === CYCLE;
    if (problem) report(path, problem);
    else if (isObject(part) && parents.length < MAX_DEPTH) visitParts(part);
  };

  const visitParts = (parent: Record<string, unknown>): void => {
    parents.push(parent);
    if (Array.isArray(parent)) {
      for (let index = 0; index < parent.length; index++) visitAt(index, parent[index]);
    } else {
      for (const key in parent) {
        // JSON drops a property that is undefined, and it reads as undefined afterwards too.
        if (parent[key] !== undefined) visitAt(key, parent[key]);
      }
    }
    parents.pop();
  };

  const visitAt = (step: string | number, part: unknown): void => {
    if (cyclic || isSoundLeaf(part)) return;
    path.push(step);
    visit(part);
    path.pop();
  };

  visit(value);
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

const isSoundLeaf = (value: unknown): boolean =>
  Number.isFinite(value) ||
  typeof value === 'string' ||
  typeof value === 'boolean' ||
  value === null;

function problemOf(value: unknown, parents: object[]): string | null {
  if (isObject(value)) {
    if (parents.includes(value)) return CYCLE;
    if (Array.isArray(value)) return null;
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === Object.prototype || !isObject(prototype)) return null;
    const { constructor } = prototype;
    return `is a ${(typeof constructor === 'function' && constructor.name) || 'class instance'}`;
  }
  if (isSoundLeaf(value)) return null;
  return typeof value === 'number' || value === undefined ? `is ${value}` : `is a ${typeof value}`;
}
