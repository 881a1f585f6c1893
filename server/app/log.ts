import { pino, type Logger } from 'pino';
import pretty from 'pino-pretty';

/** Parlour's own logger will do, and so will a site's. */
export type Log = Pick<Logger, 'debug' | 'info' | 'warn' | 'error'>;

const dropLine = (): void => undefined;

/** Readable lines on a terminal, and JSON anywhere else. */
export function createLog(level: string): Logger {
  const { stdout } = process;
  if (stdout.isTTY) {
    return pino({ level }, pretty({ ignore: 'pid,hostname', singleLine: true, sync: true }));
  }
  // A line that a full disk refuses must not end the process, as it would with pino's own stream.
  stdout.off('error', dropLine).on('error', dropLine);
  return pino({ level }, stdout);
}
