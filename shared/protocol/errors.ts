export const ERROR_CODES = [
  'BAD_REQUEST',
  'NOT_FOUND',
  'ROOM_FULL',
  'NOT_SEATED',
  'NOT_STARTED',
  'NOT_YOUR_TURN',
  'ILLEGAL_ACTION',
  'GAME_OVER',
  'STALE',
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'RATE_LIMITED',
  'UNAVAILABLE',
  'INTERNAL',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

export interface ErrorBody {
  code: ErrorCode;
  message: string;
  /** Set when the same request may succeed after this long. */
  retryAfterMs?: number;
}

/** A request that was turned down. The message is fit to show on a page. */
export class ParlourError extends Error {
  override readonly name = 'ParlourError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message, retryAfterMs: this.retryAfterMs };
  }
}
