import { onTestFinished } from 'vitest';
import { buildServer } from '../../server/app/create-server.js';
import { testClock } from './clock.js';
import { temporaryDatabase } from './server.js';

/**
 * A real server in the test's own process, which starts much faster than `startServer`. To start it
 * again, pass the `database` and the `clock` that it gave.
 */
export async function startApp({
  database = temporaryDatabase(),
  clock = testClock(),
  port = 0,
  ...options
} = {}) {
  const app = await buildServer({ database, logLevel: 'silent', ...options }, clock);
  onTestFinished(() => app.close());
  const url = await app.listen({ host: '127.0.0.1', port: Number(port) });
  return { app, url, database, clock };
}
