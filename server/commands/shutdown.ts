import type { FastifyInstance } from 'fastify';

const SHUTDOWN_MS = 5000;
const PARENT_CHECK_MS = 100;

const firstParent = process.ppid;

/** Finishes the pending writes and exits, once the server is asked to stop. */
export async function stopWhenAsked(app: FastifyInstance): Promise<never> {
  await new Promise<void>((stop) => {
    // The listeners stay, since one Ctrl-C can arrive twice: from the terminal, and through npm.
    process.on('SIGTERM', stop).on('SIGINT', stop);
    if (['start', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) whenOrphaned(stop);
  });
  // A client that never acknowledges the goodbye must not keep the process alive.
  setTimeout(() => process.exit(), SHUTDOWN_MS);
  await app.close();
  process.exit();
}

/** npm passes a signal only to its shell, and Debian's dies of it without passing it on. */
function whenOrphaned(stop: () => void): void {
  setInterval(() => {
    if (process.ppid !== firstParent) stop();
  }, PARENT_CHECK_MS);
}
