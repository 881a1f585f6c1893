import { ParlourError, type ErrorBody, type ErrorCode } from '../../shared/protocol/errors.js';

export function toError({ code, message, retryAfterMs }: ErrorBody): ParlourError {
  return new ParlourError(code, message, retryAfterMs);
}

export const hasCode = (error: unknown, code: ErrorCode): boolean =>
  error instanceof ParlourError && error.code === code;

/** How long to wait before asking again, or `null` if the refusal is final. */
export function retryDelay(error: unknown, failures: number): number | null {
  if (!(error instanceof ParlourError)) return null;
  const backOffMs = Math.min(50 * 2 ** failures, 1000);
  return error.retryAfterMs ?? (error.code === 'UNAVAILABLE' ? backOffMs : null);
}
