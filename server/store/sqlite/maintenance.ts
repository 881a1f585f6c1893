import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { BUSY } from './busy.js';
import type { SqliteDatabase } from './database.js';

const checkpointRow = z.object({ busy: z.number() });

/** Copies the database as it is at one moment. The file appears only once it is whole. */
export async function writeCopy(database: SqliteDatabase, file: string): Promise<void> {
  if (existsSync(file)) throw new Error('the file already exists');
  mkdirSync(dirname(file), { recursive: true });
  const partial = `${file}.${process.pid}.partial`;
  writeFileSync(partial, '', { flag: 'wx', mode: 0o600 });
  try {
    await database.here.use((connection) => connection.prepare('VACUUM INTO ?').run(partial));
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Leaves no byte of deleted rows. `secure_delete` misses the copies that page splits leave. */
export async function scrub(database: SqliteDatabase): Promise<void> {
  await database.here.use((connection) => connection.exec('VACUUM'));
  await database.here.use((connection) => {
    const [result] = connection.prepare('PRAGMA wal_checkpoint(TRUNCATE)').all();
    if (checkpointRow.parse(result).busy) throw new Error(BUSY);
  });
}
