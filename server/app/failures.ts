import { getSystemErrorMap } from 'node:util';
import { ParlourError } from '../../shared/protocol/errors.js';
import type { Log } from './log.js';

/** A problem for the host to fix. The command prints its one sentence, and no stack trace. */
export class PlainError extends Error {}

/** The cause in words, such as "permission denied", to end a sentence with. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A host with several addresses fails once for each.
  if (error instanceof AggregateError) return describeFailure(error.errors[0]);
  const errno = 'errno' in error && typeof error.errno === 'number' ? error.errno : 0;
  const [firstLine = ''] = error.message.split('\n');
  return getSystemErrorMap().get(errno)?.[1] ?? firstLine.replace(/\.$/, '');
}

/** Such as "Redis at cache:6379". An @ after the host means that the host is part of a password. */
export function describeService(name: string, url: string): string {
  const { host = '', pathname = '', search = '', hash = '' } = URL.parse(url) ?? {};
  return host && !(pathname + search + hash).includes('@') ? `${name} at ${host}` : name;
}

/** What to tell a client. A fault goes to the log alone, since its text may hold a game's secrets. */
export function toRefusal(error: unknown, log: Pick<Log, 'error'>, roomId?: string): ParlourError {
  if (error instanceof ParlourError) return error;
  log.error({ err: error, roomId }, 'A game or the server threw');
  return new ParlourError('INTERNAL', 'Something went wrong on the server.');
}
