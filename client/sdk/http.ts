import { ParlourError, type ErrorBody } from '../../shared/protocol/errors.js';
import { toError } from './failures.js';
import type { Link } from './link.js';

/** The server's address for both HTTP and Socket.IO, ending in a slash. */
export function rootOf(url: string | URL): URL {
  const root = new URL(url);
  root.protocol = root.protocol.replace(/^ws/, 'http');
  if (!/^https?:$/.test(root.protocol)) {
    throw new TypeError('A server’s address starts with http://, https://, ws:// or wss://.');
  }
  if (!root.pathname.endsWith('/')) root.pathname += '/';
  return root;
}

/** Calls a route of the server once. */
export async function request<Result>(root: URL, path: string, init: RequestInit): Promise<Result> {
  const response = await fetch(new URL(path, root), init).catch(unreachable);
  if (response.ok) return readJson<Result>(response);
  const { error } = await readJson<{ error?: ErrorBody }>(response);
  throw error?.code ? toError(error) : unreachable();
}

/** Reads a route until it is answered. A try that a dead server may have swallowed is given up. */
export function read<Result>(link: Link, path: string): Promise<Result> {
  return link.repeat(() =>
    link.watchOver((signal) => request<Result>(link.endpoint.root, path, { signal })),
  );
}

function unreachable(): never {
  throw new ParlourError('UNAVAILABLE', 'The server cannot be reached.');
}

/** In a sandbox such as Jest's, `response.json()` gives foreign objects, which take no patch. */
function readJson<Body>(response: Response): Promise<Body> {
  const parse: (json: string) => Body = JSON.parse;
  return response.text().then(parse).catch(unreachable);
}
