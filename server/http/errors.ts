import type { FastifyReply, FastifyRequest } from 'fastify';
import { ParlourError, type ErrorCode } from '../../shared/errors.js';
import { toRefusal } from '../failures.js';
import { SIZES } from '../limits/limits.js';
import type { Metrics } from '../metrics.js';

const STATUSES: Partial<Record<ErrorCode, number>> = {
  NOT_FOUND: 404,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
};

export type ErrorHandler = (error: unknown, request: FastifyRequest, reply: FastifyReply) => void;

/** Answers any failure with a fitting status. `body` is the one thing in which the APIs differ. */
export function errorHandler(
  metrics: Metrics,
  body: (refusal: ParlourError) => object = (error) => ({ error }),
): ErrorHandler {
  return (error, request, reply) => {
    const status = clientStatus(error);
    const roomId = /[0-9a-f-]{36}/.exec(request.url)?.[0];
    const refusal = status ? explain(error, status) : toRefusal(error, request.log, roomId);
    metrics.refused(refusal.code);
    if (refusal.retryAfterMs) reply.header('retry-after', Math.ceil(refusal.retryAfterMs / 1000));
    reply
      .code(status ?? STATUSES[refusal.code] ?? 400)
      .type('application/json')
      .send(JSON.stringify(body(refusal)));
  };
}

export function noSuchRoute({ method, url }: FastifyRequest): never {
  throw new ParlourError('NOT_FOUND', `There is no route ${method} ${url.slice(0, 200)}.`);
}

/** The status of an error in which Fastify itself blames the request. */
function clientStatus(error: unknown): number | undefined {
  if (error instanceof ParlourError || !(error instanceof Error) || !('statusCode' in error))
    return undefined;
  return typeof error.statusCode === 'number' && error.statusCode < 500
    ? error.statusCode
    : undefined;
}

function explain(error: unknown, status: number): ParlourError {
  const messages: Record<number, string> = {
    413: `A request may be at most ${SIZES.requestBytes} bytes.`,
    415: 'Send the body as application/json.',
  };
  const message = messages[status] ?? (error instanceof Error ? error.message : 'Bad request.');
  return new ParlourError(status === 404 ? 'NOT_FOUND' : 'BAD_REQUEST', message);
}
