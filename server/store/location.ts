import { existsSync, statSync } from 'node:fs';
import { PlainError } from '../app/failures.js';

export const IN_MEMORY = ':memory:';

/** One letter is a Windows drive, and a time of day in a file's name is no scheme either. */
const SCHEME = /^[a-z][a-z+]+\d?:/i;

/** What other tools call a database. Any of it may hold a password, so it is only described. */
const NOT_A_PATH: [shape: RegExp, description: string][] = [
  [/^$/, 'an empty name'],
  [/^["']/, 'a name in quotation marks'],
  [/^[a-z][\w ]*=/i, 'a list of key=value settings'],
  [/:\/\/|^[^/\\]*:[^/\\]*@/, 'another kind of address'],
];

export const isPostgres = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

/** A SQLite path or a PostgreSQL URL, as a host typed it. Anything else is refused. */
export function readLocation(typed: string): string {
  const location = typed.trim();
  // Its games must not be passed over for a new, empty file.
  if (location !== typed && existsSync(typed) && statSync(typed).size > 0) {
    throw new PlainError(
      `The name of the database ${JSON.stringify(typed)} has white space around it: rename the file, and its -wal file if it has one.`,
    );
  }
  const mistake = isPostgres(location) ? undefined : describeNonPath(location);
  if (!mistake) return location;
  throw new PlainError(
    `The database must be a SQLite file, or a postgres:// URL, but is ${mistake} (put ./ before a file with such a name).`,
  );
}

/** What the text is, if it is not a path. */
export function describeNonPath(text: string): string | undefined {
  const scheme = SCHEME.exec(text)?.[0];
  if (scheme) return `an address that starts with "${scheme}"`;
  return NOT_A_PATH.find(([shape]) => shape.test(text))?.[1];
}
