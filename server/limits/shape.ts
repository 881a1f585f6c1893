import { ParlourError } from '../../shared/protocol/errors.js';
import { SIZES } from './limits.js';

const mostBytes = (text: string): number => 3 * text.length;
const exactBytes = (text: string): number => Buffer.byteLength(text);

/** Refuses a payload that is too large, too deep or not JSON, before a schema or a game sees it. */
export function checkShape(payload: unknown): void {
  // Counting bytes is slow, and most requests are too short for it to matter.
  if (measure(payload, 0, mostBytes) <= SIZES.requestBytes) return;
  if (measure(payload, 0, exactBytes) > SIZES.requestBytes) {
    throw new ParlourError('BAD_REQUEST', `A request may be at most ${SIZES.requestBytes} bytes.`);
  }
}

/** With `exactBytes`, close to the length as JSON and never above it, without making that text. */
function measure(value: unknown, depth: number, bytesOf: (text: string) => number): number {
  if (typeof value === 'string') return bytesOf(value) + 2;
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
    length += measure(Reflect.get(value, key), depth + 1, bytesOf) + (keyed ? bytesOf(key) + 4 : 1);
  }
  return length;
}
