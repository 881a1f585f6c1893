import { ParlourError } from '../../shared/protocol/errors.js';
import { unlessAborted } from './abort.js';

const PATIENCE_MS = 10_000;

type Credential = string | null | undefined;

export type CredentialSource = Credential | (() => Credential | Promise<Credential>);

/** One that cannot be had is `UNAVAILABLE`, and so asked for again, unless its function says why not. */
export async function fetchCredential(
  source: CredentialSource,
): Promise<string | undefined | ParlourError> {
  if (typeof source !== 'function') return source ?? undefined;
  try {
    const fetched = Promise.resolve(source());
    return (await unlessAborted(fetched, AbortSignal.timeout(PATIENCE_MS))) ?? undefined;
  } catch (error) {
    if (error instanceof ParlourError) return error;
    return new ParlourError('UNAVAILABLE', `There is no credential yet: ${String(error)}`);
  }
}
