import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Role } from '../database.js';
import { checkOrigin } from './schema.js';

const HEADER = { size: 100, magic: 'SQLite format 3\0', userVersion: 60, applicationId: 68 };
const PRINT_HEADER = `fs.createReadStream(process.argv[1], { end: ${HEADER.size - 1} }).pipe(process.stdout)`;

/** Rejects unless the file is one that this Parlour can use, and leaves it as it is. */
export async function inspect(path: string, role: Role): Promise<void> {
  accessSync(path, role === 'reader' ? constants.R_OK : constants.R_OK | constants.W_OK);
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('it is not a file');
  if (stats.size === 0 && role === 'server') return;
  const header = await readHeader(path);
  const isSqlite = header.toString('latin1').startsWith(HEADER.magic);
  const applicationId = isSqlite ? header.readInt32BE(HEADER.applicationId) : 0;
  checkOrigin(path, applicationId, header.readInt32BE(HEADER.userVersion));
}

/**
 * It takes another process. SQLite may write to a file merely by opening it, and if anything else
 * here closed the file, the system would drop the locks of a server that this process runs on it.
 */
async function readHeader(path: string): Promise<Buffer> {
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', PRINT_HEADER, '--', path], {
    encoding: 'buffer',
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  return Buffer.concat([stdout], HEADER.size);
}
