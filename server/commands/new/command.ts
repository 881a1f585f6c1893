import { lstatSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { Command } from 'commander';
import { describeFailure, PlainError } from '../../app/failures.js';
import { starterFiles, type Files } from './starter.js';

export const newCommand = new Command('new')
  .description('write a small game project to start from')
  .argument('<folder>', 'where to write it')
  .action(create);

async function create(typedFolder: string): Promise<void> {
  const folder = typedFolder.trim();
  if (!folder) throw new PlainError('Name a folder for the project, as in "parlour new my-game".');
  try {
    await writeNew(folder, await starterFiles());
  } catch (error) {
    throw new PlainError(`No project was made in ${folder}: ${describeFailure(error)}.`);
  }
  const enter = resolve(folder) === resolve() ? [] : [`cd ${quoted(folder)}`];
  const steps = [...enter, 'npm install', 'npm run dev'];
  console.log(`Wrote Connect Four to ${folder}. To play it:\n\n  ${steps.join('\n  ')}\n`);
}

async function writeNew(folder: string, files: Files): Promise<void> {
  const topLevel = new Set([...files.keys()].flatMap((name) => name.split(sep, 1)));
  const taken = [...topLevel].filter((name) =>
    lstatSync(join(folder, name), { throwIfNoEntry: false }),
  );
  if (taken.length > 0) throw new Error(`it already has ${taken.join(', ')}`);
  for (const [name, content] of files) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content, { flag: 'wx' });
  }
}

const quoted = (path: string): string => (/^[\w./-]+$/.test(path) ? path : `"${path}"`);
