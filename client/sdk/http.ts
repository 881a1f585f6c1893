import { ParlourError, type ErrorBody } from '../../shared/protocol/errors.js';
import { unlessAborted } from './abort.js';
import { fetchCredential } from './credential.js';
import type { Endpoint } from './dial.js';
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

/** Calls a route of the server once: a POST if there is a body. */
export async function request<Result>(
  { root, credential: source, cookies }: Endpoint,
  path: string,
  { body, signal }: { body?: object; signal?: AbortSignal },
): Promise<Result> {
  const url = new URL(path, root);
  // A path may be a whole address, and another site has no business with the credential.
  const credential =
    url.origin === root.origin &&
    (await unlessAborted(fetchCredential(source), signal).catch(unreachable));
  if (credential instanceof ParlourError) throw credential;
  if (credential && /[^ -~]/.test(credential.trim())) {
    throw new ParlourError('BAD_REQUEST', 'Over HTTP, a credential must be printable ASCII.');
  }
  const headers = new Headers(body && { 'content-type': 'application/json' });
  if (credential) headers.set('authorization', `Bearer ${credential}`);
  const post = body && { method: 'POST', body: JSON.stringify(body) };
  const credentials = cookies ? 'include' : 'same-origin';
  const response = await fetch(url, { ...post, headers, credentials, signal }).catch(unreachable);
  if (response.ok) return readJson<Result>(response);
  const { error } = await readJson<{ error?: ErrorBody }>(response);
  throw error?.code ? toError(error) : unreachable();
}

/** Reads a route until it is answered. A try that a dead server may have swallowed is given up. */
export function read<Result>(link: Link, path: string): Promise<Result> {
  return link.repeat(() =>
    link.watchOver((signal) => request<Result>(link.endpoint, path, { signal })),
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
