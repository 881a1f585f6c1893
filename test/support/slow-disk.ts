import { execFileSync } from 'node:child_process';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findProgram } from './programs.js';

const SOURCE = fileURLToPath(new URL('slow-disk.c', import.meta.url));

/** For `lacks`. */
export const compiler = process.platform === 'linux' ? findProgram(['cc']) : undefined;

/**
 * A process that is started with `env` among its variables takes `syncMs` longer for each sync.
 * This keeps its own files in `folder`, and needs no test runner.
 */
export function slowDisk(folder, syncMs = 0) {
  const [library, stallFile] = [join(folder, 'slow-disk.so'), join(folder, 'stall')];
  execFileSync(compiler ?? 'cc', ['-shared', '-fPIC', '-o', library, SOURCE]);
  return {
    env: { LD_PRELOAD: library, SLOW_DISK_MS: String(syncMs), SLOW_DISK_STALL: stallFile },
    /** Holds every sync from now until `resume`. */
    stall: () => writeFileSync(stallFile, ''),
    /** Whether the stall has caught a sync yet. */
    holdsSync: () => statSync(stallFile).size > 0,
    resume: () => rmSync(stallFile),
  };
}
