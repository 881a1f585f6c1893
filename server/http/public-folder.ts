import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { PlainError } from '../app/failures.js';
import { isPostgres, readLocation } from '../store/location.js';

export function assertNoDatabaseIn(folder: string, database: string): void {
  const location = readLocation(database);
  if (isPostgres(location)) return;
  if (holds(resolve(folder), location) || holds(realpathSync(folder), realPlaceOf(location))) {
    throw new PlainError(
      `Parlour cannot serve the folder ${folder}: the database is in it, so anyone could download every game’s secrets.`,
    );
  }
}

/** Where the links lead, as far as the path exists yet. */
function realPlaceOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const parent = dirname(path);
  return parent === path ? path : resolve(realPlaceOf(parent), relative(parent, path));
}

function holds(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return !isAbsolute(path) && path.split(sep)[0] !== '..';
}

export const isHidden = (name: string): boolean => name.startsWith('.');

/** Whether the path leads to a file that is in the folder and not hidden, after following links. */
export function hasPublicFile(realFolder: string, path: string): boolean {
  if (!existsSync(join(realFolder, path))) return false;
  const file = realpathSync(join(realFolder, path));
  const hidden = relative(realFolder, file).split(sep).some(isHidden);
  return holds(realFolder, file) && !hidden && statSync(file).isFile();
}
