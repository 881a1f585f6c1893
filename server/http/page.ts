import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import helmet from '@fastify/helmet';
import serveFiles from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { builtFile } from '../app/package.js';
import { wayToRoot } from './not-found.js';

const SELF = ["'self'"];
const NONE = ["'none'"];

/** Serves the lobby and the rooms' pages. */
export async function page(app: FastifyInstance): Promise<void> {
  await app.register(helmet, {
    // Helmet's defaults insist on https, which a home network does not have.
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: SELF,
        imgSrc: [...SELF, 'data:'],
        baseUri: SELF,
        formAction: SELF,
        frameAncestors: NONE,
        objectSrc: NONE,
      },
    },
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    // These are for Internet Explorer, Flash, and a filter that browsers have dropped.
    xDownloadOptions: false,
    xPermittedCrossDomainPolicies: false,
    xXssProtection: false,
  });

  // Built files are named after their content, so they never change and need no validators.
  await app.register(serveFiles, {
    root: fileURLToPath(builtFile('page/assets')),
    prefix: '/assets/',
    preCompressed: true,
    immutable: true,
    maxAge: '1y',
    etag: false,
    lastModified: false,
    acceptRanges: false,
  });

  app.get('/', sendPage);
  app.get('/rooms/:id', sendPage);
}

/** All of the page's links are relative to its base, so it works under any path prefix. */
export async function sendPage(
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const html = await readFile(builtFile('page/index.html'), 'utf8');
  return reply
    .type('text/html; charset=utf-8')
    .header('cache-control', 'no-cache')
    .send(html.replace('<base href="./"', `<base href="${wayToRoot(request)}"`));
}
