import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import serveFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { PlainError } from '../app/failures.js';
import { builtFile } from '../app/package.js';
import { assertNoDatabaseIn } from './public-folder.js';

/** Gives the folder's full path, if it is fit to be public. */
export function checkPageFolder(folder: string, database: string): string {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new PlainError(`Parlour cannot serve the folder ${folder}: it has no index.html.`);
  }
  assertNoDatabaseIn(folder, database);
  return resolve(folder);
}

/** Serves a developer's page. */
export async function ownPage(app: FastifyInstance, folder: string): Promise<void> {
  await app.register(serveFiles, { root: folder, dotfiles: 'ignore' });
  if (app.prefix.length > 1) app.get('/', (_request, reply) => reply.sendFile('index.html'));

  // The page stays at the root, so its relative links hold, under a path prefix too.
  app.get<{ Params: { id: string } }>('/rooms/:id', ({ params, url }, reply) => {
    const { pathname, searchParams } = new URL(url, 'http://parlour');
    searchParams.set('room', params.id);
    const root = pathname.endsWith('/') ? '../../' : '../';
    return reply.redirect(`${root}?${searchParams.toString()}`);
  });
}

/** Serves the SDK as one ES module, for pages on any origin that have no bundler. */
export async function sdkModule(app: FastifyInstance): Promise<void> {
  const root = fileURLToPath(builtFile('sdk'));
  await app.register(serveFiles, { root, serve: false, preCompressed: true });
  app.get('/parlour.js', { config: { cors: false } }, (_request, reply) =>
    reply.header('access-control-allow-origin', '*').sendFile('parlour.js'),
  );
}
