import { exec } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { name, packagePath, version } from '../../app/package.js';

const manifestSchema = z.looseObject({ files: z.array(z.string()) });

/**
 * A tarball of the Parlour that is running, however it was installed. It is packed from a copy
 * without scripts, since npm 10 runs `prepare` even under `--ignore-scripts`.
 */
export async function packParlour(): Promise<Buffer> {
  const text = await readFile(packagePath('package.json'), 'utf8');
  const manifest = manifestSchema.parse(JSON.parse(text));
  const copy = await mkdtemp(join(tmpdir(), 'parlour-'));
  try {
    const included = manifest.files.filter((pattern) => !pattern.startsWith('!'));
    for (const path of [...included, 'README.md', 'LICENSE']) {
      await cp(packagePath(path), join(copy, path), { recursive: true });
    }
    const scriptless = JSON.stringify({ ...manifest, scripts: undefined }, null, 2);
    await writeFile(join(copy, 'package.json'), scriptless);
    await promisify(exec)('npm pack --silent --pack-destination .', { cwd: copy });
    return await readFile(join(copy, `${name}-${version}.tgz`));
  } finally {
    await rm(copy, { recursive: true });
  }
}
