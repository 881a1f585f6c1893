import { ParlourError } from '../../shared/protocol/errors.js';
import { SIZES } from './limits.js';

/** Refuses a payload that is too large, too deep or not JSON, before a schema or a game sees it. */
export function checkShape(payload: unknown): void {
  if (measure(payload, 0) > SIZES.requestBytes) {
    throw new ParlourError('BAD_REQUEST', `A request may be at most ${SIZES.requestBytes} bytes.`);
  }
}

/** Close to the length as JSON and never above it, without making that text. */
function measure(value: unknown, depth: number): number {
  if (typeof value === 'string') return Buffer.byteLength(value) + 2;
  if (typeof value !== 'object' || value === null) return 1;
  if (depth >= SIZES.nesting) {
    throw new ParlourError(
      'BAD_REQUEST',
      `A request may nest at most ${SIZES.nesting} levels deep.`,
    );
  }
  if (ArrayBuffer.isView(value))
    throw new ParlourError('BAD_REQUEST', 'A request must be JSON, not binary.');
  const keyed = !Array.isArray(value);
  let length = 1;
  for (const key in value) {
    length +=
      measure(Reflect.get(value, key), depth + 1) + (keyed ? Buffer.byteLength(key) + 4 : 1);
  }
  return length;
}
