import { pino, type Logger } from 'pino';
import pretty from 'pino-pretty';

/** Readable lines on a terminal, and JSON anywhere else. */
export function createLog(level: string): Logger {
  if (!process.stdout.isTTY) return pino({ level });
  return pino({ level }, pretty({ ignore: 'pid,hostname', singleLine: true, sync: true }));
}
