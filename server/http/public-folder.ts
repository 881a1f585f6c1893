import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { PlainError } from '../app/failures.js';
import { isPostgres, readLocation } from '../store/location.js';

export function assertNoDatabaseIn(folder: string, database: string): void {
  const location = readLocation(database);
  if (isPostgres(location)) return;
  if (passesThrough(resolve(location), realpathSync(folder))) {
    throw new PlainError(
      `Parlour cannot serve the folder ${folder}: the database is in it, so anyone could download every game’s secrets.`,
    );
  }
}

/** Each step of the path counts, since one link may lead into the folder and the next out again. */
function passesThrough(path: string, realFolder: string): boolean {
  if (existsSync(path) && holds(realFolder, realpathSync(path))) return true;
  const parent = dirname(path);
  return parent !== path && passesThrough(parent, realFolder);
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
