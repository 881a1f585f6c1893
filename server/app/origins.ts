import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { TLSSocket } from 'node:tls';
import { PlainError } from './failures.js';

/** Whose pages may act with what a visitor's browser adds to a request by itself. */
export class Origins {
  readonly #listed: Set<string>;

  constructor(origins: string[]) {
    this.#listed = new Set(origins.map(readOrigin));
  }

  get isEmpty(): boolean {
    return this.#listed.size === 0;
  }

  lists(origin: string | undefined): boolean {
    return origin !== undefined && this.#listed.has(origin);
  }

  /** The request's headers, without a cookie or a remembered password if a foreign page sent it. */
  headersOf(request: IncomingMessage, { foreign = false } = {}): IncomingHttpHeaders {
    const headers = { ...request.headers };
    if (!foreign && !this.#isForeign(request)) return headers;
    delete headers.cookie;
    if (bearerOf(headers) === undefined) delete headers.authorization;
    return headers;
  }

  #isForeign(request: IncomingMessage): boolean {
    const { origin, referer, 'sec-fetch-site': site } = request.headers;
    if (this.lists(origin)) return false;
    // Browsers say this themselves, but only over https, and not all of them for a WebSocket.
    if (site !== undefined) return site !== 'same-origin' && site !== 'none';
    const page = origin ?? referer;
    return page !== undefined && !isOwn(URL.parse(page), request);
  }
}

export const bearerOf = ({ authorization = '' }: IncomingHttpHeaders): string | undefined =>
  /^bearer\s+(.+)$/i.exec(authorization)?.[1];

function isOwn(page: URL | null, { headers, socket }: IncomingMessage): boolean {
  const secure = socket instanceof TLSSocket || headers['x-forwarded-proto'] === 'https';
  if (!page || (secure && page.protocol !== 'https:')) return false;
  return (
    URL.parse(`${page.protocol}//${String(headers[':authority'] ?? headers.host)}`)?.host ===
    page.host
  );
}

function readOrigin(text: string): string {
  const url = URL.parse(text.trim());
  if (url?.host && !url.host.includes('*')) return `${url.protocol}//${url.host}`;
  throw new PlainError(`"${text}" is no origin: write each in full, as in https://example.com.`);
}
