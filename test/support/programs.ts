import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findProgram(names, folders = []) {
  const places = [...(process.env.PATH ?? '').split(delimiter), ...folders];
  return names.flatMap((name) => places.map((place) => join(place, name))).find(existsSync);
}

/** For `describe.skipIf`. Under CI a missing program is a failure instead. */
export function lacks(path, advice) {
  if (path) return false;
  if (process.env.CI === 'true') throw new Error(`A program is missing: ${advice}.`);
  process.stderr.write(`Skipping tests: ${advice}.\n`);
  return true;
}
