import { ParlourError } from '../../shared/errors.js';

export const pause = (ms: number): Promise<void> => new Promise((wake) => setTimeout(wake, ms));

/** How long to wait before asking again, or `null` if the refusal is final. */
export function retryDelay(error: unknown, failures: number): number | null {
  if (!(error instanceof ParlourError)) return null;
  const backOffMs = Math.min(50 * 2 ** failures, 1000);
  return error.retryAfterMs ?? (error.code === 'UNAVAILABLE' ? backOffMs : null);
}
