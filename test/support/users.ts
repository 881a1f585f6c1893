import { randomUUID } from 'node:crypto';
import { ParlourError } from '../../shared/index.js';
import { stockClient } from './client.js';

/** The credential `key-of-ann` is Ann, whose id is `id-ann`. Any other one is refused. */
export function authenticate({ credential }) {
  if (credential === undefined) return null;
  const name = /^key-of-(\w+)$/.exec(credential)?.[1];
  if (!name) throw new ParlourError('UNAUTHENTICATED', 'Please log in again.');
  return { id: `id-${name}`, name: name[0].toUpperCase() + name.slice(1) };
}

/** A user on a device of their own, unless it has the `token` of another. */
export const userClient = (url, name, { token = randomUUID(), ...options } = {}) =>
  stockClient(url, { token, auth: { token, credential: `key-of-${name}` }, ...options });

export const bearer = (name) => ({ authorization: `Bearer key-of-${name}` });

export const usersCalled = (...names) =>
  names.map((name) => authenticate({ credential: `key-of-${name}` }));
