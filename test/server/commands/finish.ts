import { runCli } from '../../support/server.js';

/** Runs the built command to its end. */
export async function finishCli(args, options) {
  const run = runCli(args, options);
  return { code: await run.exited, output: run.output };
}
