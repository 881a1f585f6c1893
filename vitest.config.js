import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const testsIn = (folders) => folders.map((folder) => `test/${folder}/**/*.test.ts`);

/** `npm run test:fast` runs these, apart from the tests that are tagged `slow`. */
const CORE = testsIn(['shared', 'client/sdk', 'server']);
/** These are about other processes, or about one game's engine and routes. */
const NOT_CORE = [
  ...testsIn(['server/commands', 'server/games']),
  'test/server/store/locks.test.ts',
];

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.ts'],
    // Tests spend much of their time waiting, so no core is kept back. Without browsers, one more fits.
    maxWorkers: availableParallelism() + (process.env.npm_lifecycle_event === 'test:fast' ? 1 : 0),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 25 } },
    tags: [{ name: 'slow', description: 'Starts a program, or needs a second or more.' }],
    projects: [
      // Loading the server takes longer than most files' tests, so these files share modules.
      { extends: true, test: { name: 'core', include: CORE, exclude: NOT_CORE, isolate: false } },
      {
        extends: true,
        test: {
          name: 'system',
          include: [...testsIn(['!(shared|client|server)', 'client/!(sdk)']), ...NOT_CORE],
        },
      },
    ],
  },
});
