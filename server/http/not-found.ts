import type { FastifyReply, FastifyRequest } from 'fastify';
import { noSuchRoute, type ErrorHandler } from './errors.js';
import { varyBy } from './vary.js';

type Handler = (request: FastifyRequest, reply: FastifyReply) => unknown;

/** A browser that follows a link asks for HTML before all else. */
function isBrowsing({ headers }: FastifyRequest): boolean {
  return /^text\/html\s*(,|$)/i.test(headers.accept ?? '');
}

/** The way up from a request's address to the lobby. It is relative, so a proxy's path prefix stays. */
export function wayToRoot({ url, server }: FastifyRequest): string {
  const [path = '/'] = url.split('?');
  const prefixDepth = server.prefix.split('/').filter(Boolean).length;
  return '../'.repeat(path.split('/').slice(2 + prefixDepth).length) || './';
}

/** Answers an unknown address with a page for a browser, and with JSON for a program. */
export function notFound(sendPage: Handler): Handler {
  return (request, reply) => {
    varyBy(reply, 'Accept');
    return isBrowsing(request) ? sendPage(request, reply.code(404)) : noSuchRoute(request);
  };
}

/** Likewise for an address that cannot even be decoded, as when a link was cut short. */
export function badAddress(onError: ErrorHandler): ErrorHandler {
  return (error, request, reply) => {
    if (isBrowsing(request)) sendPlainNotFound(request, reply.code(400));
    else onError(error, request, reply);
  };
}

/** For where Parlour's own page cannot be shown. It needs no other file. */
export function sendPlainNotFound(request: FastifyRequest, reply: FastifyReply): FastifyReply {
  return reply
    .type('text/html; charset=utf-8')
    .header('content-security-policy', "default-src 'none'; style-src 'unsafe-inline'")
    .send(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>There is no such page</title>
<style>
  main { margin: 20vh 1.5rem 0; font: 1rem/1.5 system-ui, sans-serif; text-align: center }
  h1 { font-size: 1.6rem; line-height: 1.2; text-wrap: balance }
  a { display: inline-block; padding: 0.7rem }
</style>
<main>
  <h1>There is no such page</h1>
  <p>Check that you have the whole link.</p>
  <a href="${wayToRoot(request)}">Go to the start page</a>
</main>
</html>
`);
}
