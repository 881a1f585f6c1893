// Runs `npm run build`, unless dist/ is whole and newer than everything that it is made from.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = ['shared', 'server', 'client', 'tsconfig.json', 'vite.config.js'];
const TOOLS = ['node_modules/typescript', 'node_modules/vite'];
const GET_TOOLS = 'the tools that build it are not installed: run "npm ci --include=dev".';
const WRITTEN_LAST = 'dist/sdk/parlour.js';
const OUTPUTS = ['dist/server/cli.js', 'dist/page/index.html', WRITTEN_LAST];

/** A folder's own time counts too, since that is what deleting a file changes. */
function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside.map((name) => changedAt(join(path, name))));
}

function build() {
  // All of it goes to stderr, since stdout may be the JSON of `npm pack --json`.
  console.error('Building Parlour…');
  try {
    execSync('npm run -s build', { stdio: ['ignore', 2, 2] });
  } catch {
    process.exitCode = 1;
  }
}

const isNewer = (source) => changedAt(source) > changedAt(WRITTEN_LAST);
const whole = OUTPUTS.every(existsSync);

if (TOOLS.every(existsSync)) {
  // tsc trusts its own records, and would not write a missing file again.
  if (!whole) rmSync('dist', { recursive: true, force: true });
  // The lockfile counts only here, since `npm prune` touches it as it removes the tools.
  if (!whole || [...SOURCES, 'package-lock.json'].some(isNewer)) build();
} else if (!whole) {
  console.error(`Parlour is not built, and ${GET_TOOLS}`);
  process.exitCode = 1;
} else if (SOURCES.some(isNewer)) {
  console.error(`Parlour’s build is older than its source, and ${GET_TOOLS}`);
}
