import { Console } from 'node:console';
import { pino, type Logger } from 'pino';
import pretty from 'pino-pretty';

/** Readable lines on a terminal, and JSON anywhere else. */
export function createLog(level: string): Logger {
  if (process.stdout.isTTY) {
    return pino({ level }, pretty({ ignore: 'pid,hostname', singleLine: true, sync: true }));
  }
  // A console drops a line that a full disk refuses. Pino's own stream would end the process.
  const output = new Console(process.stdout);
  return pino({ level }, { write: (line) => output.log(line.trimEnd()) });
}
