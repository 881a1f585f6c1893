import { ParlourError, type ErrorBody, type ErrorCode } from '../../shared/protocol/errors.js';

export function toError({ code, message, retryAfterMs }: ErrorBody): ParlourError {
  return new ParlourError(code, message, retryAfterMs);
}

/** A credential that cannot be had is asked for again, unless its function says why not. */
export const toFailure = (error: unknown): ParlourError =>
  error instanceof ParlourError
    ? error
    : new ParlourError('UNAVAILABLE', `There is no credential yet: ${String(error)}`);

export const hasCode = (error: unknown, code: ErrorCode): boolean =>
  error instanceof ParlourError && error.code === code;

/** How long to wait before asking again, or `null` if the refusal is final. */
export function retryDelay(error: unknown, failures: number): number | null {
  if (!(error instanceof ParlourError)) return null;
  const backOffMs = Math.min(50 * 2 ** failures, 1000);
  return error.retryAfterMs ?? (error.code === 'UNAVAILABLE' ? backOffMs : null);
}
