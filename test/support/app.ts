import { onTestFinished } from 'vitest';
import { createServer } from '../../server/index.js';
import { temporaryDatabase } from './server.js';

/** A real server in the test's own process, which starts much faster than `startServer`. */
export async function startApp({ database = temporaryDatabase(), ...options } = {}) {
  const app = await createServer({ database, logLevel: 'silent', ...options });
  onTestFinished(() => app.close());
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  return { app, url, database };
}
