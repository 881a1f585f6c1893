import { readdir, readFile } from 'node:fs/promises';
import { join, normalize, relative } from 'node:path';
import { packagePath, version } from '../../app/package.js';
import { packParlour } from './pack.js';

/** By their paths in the project. */
export type Files = Map<string, string | Buffer>;

const TARBALL = `vendor/parlour-${version}.tgz`;

// These two cannot lie beside the other files: npm packs no .gitignore, and below a package.json
// "parlour" would no longer name this package, so the starter could not be checked in place.
const GITIGNORE = 'node_modules/\ndist/\ndata/\n';
const MANIFEST = {
  private: true,
  type: 'module',
  scripts: {
    dev: 'nodemon --watch src --ext "*" --signal SIGTERM --exec "npm run -s build && parlour --game dist/index.js"',
    build: 'npm run -s build:rules && npm run -s build:page',
    'build:rules': 'esbuild src/index.ts --bundle --format=esm --packages=external --outdir=dist',
    'build:page':
      'esbuild ./src/page/index --bundle --format=esm --minify --sourcemap --outdir=dist/page',
    start: 'parlour --game dist/index.js',
    test: 'tsc && tsx --test src/game.test.ts',
  },
  dependencies: { parlour: `file:${TARBALL}` },
  devDependencies: {
    '@types/node': '^20.19.0',
    esbuild: '^0.28.2',
    nodemon: '^3.1.14',
    tsx: '^4.23.16',
    typescript: '~6.0',
  },
  allowScripts: { 'better-sqlite3': true, esbuild: true },
};

export async function starterFiles(): Promise<Files> {
  const files: Files = new Map();
  files.set('package.json', `${JSON.stringify(MANIFEST, null, 2)}\n`);
  files.set('.gitignore', GITIGNORE);
  const source = packagePath('docs/starter');
  for (const entry of await readdir(source, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(relative(source, path), await readFile(path));
  }
  return files.set(normalize(TARBALL), await packParlour());
}
