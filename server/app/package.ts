import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';

const require = createRequire(import.meta.url);
const manifest = require.resolve('parlour/package.json');

export const { name, version } = z
  .object({ name: z.string(), version: z.string() })
  .parse(require(manifest));

export const packagePath = (path: string): string => join(dirname(manifest), path);

/** A built file, such as a worker or the page. The same place from the source and from the build. */
export function builtFile(path: string): URL {
  return pathToFileURL(packagePath(`dist/${path}`));
}
