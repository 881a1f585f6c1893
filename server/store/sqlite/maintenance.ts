import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import type { Connection } from './driver.js';

/** Copies the database as it is at one moment. The file appears only once it is whole. */
export function writeCopy(connection: Connection, file: string): void {
  if (existsSync(file)) throw new Error('the file already exists');
  mkdirSync(dirname(file), { recursive: true });
  const partial = `${file}.${process.pid}.partial`;
  writeFileSync(partial, '', { flag: 'wx', mode: 0o600 });
  try {
    connection.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Leaves no byte of deleted rows. `secure_delete` misses the copies that page splits leave. */
export function scrub(connection: Connection): void {
  connection.exec('VACUUM');
  const [result] = connection.prepare('PRAGMA wal_checkpoint(TRUNCATE)').all();
  if (z.object({ busy: z.number() }).parse(result).busy) {
    throw new Error('another program is reading the database');
  }
}
