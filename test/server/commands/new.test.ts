import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, temporaryFolder } from '../../support/server.js';
import { finishCli } from './finish.js';

test('a checkout writes a project that depends on a tarball of that very build', async () => {
  const folder = join(temporaryFolder(), 'My Game');
  mkdirSync(folder);
  writeFileSync(join(folder, 'notes.txt'), 'mine');
  const { code, output } = await finishCli(['new', ` ${folder}\t`]);
  expect(code).toBe(0);
  expect(output).toContain(`cd "${folder}"\n  npm install\n  npm run dev`);
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('mine');

  const { dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const tarball = join(folder, dependencies.parlour.replace('file:', ''));
  const packed = (name) => String(execFileSync('tar', ['-xOf', tarball, `package/${name}`]));
  expect(packed('dist/server/cli.js')).toBe(readFileSync(CLI, 'utf8'));
  expect(packed('docs/starter/src/game.ts')).toBe(
    readFileSync(join(folder, 'src/game.ts'), 'utf8'),
  );
});

test.each([
  ['a file', 'README.md', (path) => writeFileSync(path, 'mine'), 'it already has README.md'],
  ['a dead link', 'README.md', (path) => symlinkSync('gone', path), 'it already has README.md'],
  ['a file for a folder', 'src', (path) => writeFileSync(path, 'mine'), 'it already has src'],
])('%s in the way stops it before it writes anything', async (_, name, make, cause) => {
  const folder = temporaryFolder();
  make(join(folder, name));
  const { code, output } = await finishCli(['new', folder]);
  expect([code, output]).toEqual([1, `No project was made in ${folder}: ${cause}.\n`]);
  expect(readdirSync(folder)).toEqual([name]);
});

test('a blank folder is refused', async () => {
  expect(await finishCli(['new', ' '])).toMatchObject({
    code: 1,
    output: expect.stringContaining('Name a folder'),
  });
});
