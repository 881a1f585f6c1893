import { readFileSync } from 'node:fs';
import semver from 'semver';
import { expect, test } from 'vitest';

const lockfile = readFileSync(new URL('../../package-lock.json', import.meta.url), 'utf8');
const { packages } = JSON.parse(lockfile);

test('every locked package supports the oldest Node that Parlour promises', () => {
  const oldest = semver.minVersion(packages[''].engines.node);
  const tooNew = Object.entries(packages)
    .filter(([, { engines }]) => !semver.satisfies(oldest, engines?.node ?? '*'))
    .map(([path, { version, engines }]) => `${path} ${version} needs Node ${engines.node}`);
  expect(tooNew).toEqual([]);
});

test('the lockfile names no registry, so that it installs from any', () => {
  expect(lockfile).not.toContain('"resolved"');
});
