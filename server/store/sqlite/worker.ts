// Every server waits for this to start, so it loads no library but the driver.
import { accessSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import type { Parameter } from '../database.js';
import { loadDriver } from './driver.js';
import { Session, type Setup } from './session.js';
import type { Step } from './appender.js';

export type Request =
  | [name: 'open', setup: Setup]
  | [name: 'query', sql: string, parameters: Parameter[]]
  | [name: 'write', steps: Step[]]
  | [name: 'close'];

/** A string is the message of an error, which one of better-sqlite3 would lose on the way. */
export type Answer = [id: number, result: unknown[] | string];

const Driver = await loadDriver();
let session: Session | undefined;

parentPort?.on('message', ([id, request]: [number, Request]) => {
  const answer = (result: Answer[1]): void => parentPort?.postMessage([id, result]);
  serve(request).then(answer, (error: unknown) =>
    answer(error instanceof Error ? error.message : String(error)),
  );
});

async function serve(request: Request): Promise<unknown[]> {
  if (request[0] === 'open') {
    // If the file has been moved away, SQLite would make an empty one.
    accessSync(request[1].path);
    session = await Session.open(Driver, request[1]);
    return [];
  }
  if (!session) throw new Error('the database is closed');
  if (request[0] === 'write') return session.write(request[1]);
  if (request[0] === 'query') return session.query(request[1], request[2]);
  session.close();
  session = undefined;
  return [];
}
