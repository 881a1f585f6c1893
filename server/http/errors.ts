import type { FastifyReply, FastifyRequest } from 'fastify';
import { ERROR_CODES, ParlourError, type ErrorCode } from '../../shared/protocol/errors.js';
import { toRefusal } from '../app/failures.js';
import { SIZES } from '../limits/limits.js';
import type { Metrics } from '../app/metrics.js';

const STATUSES: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
};

export type ErrorHandler = (error: unknown, request: FastifyRequest, reply: FastifyReply) => void;

/** Answers any failure with a fitting status. */
export function errorHandler(metrics: Metrics): ErrorHandler {
  return (error, request, reply) => {
    const status = refusalStatus(error);
    const roomId = /[0-9a-f-]{36}/.exec(request.url)?.[0];
    const refusal = status ? explain(error, status, reply) : toRefusal(error, request.log, roomId);
    metrics.refused(refusal.code);
    if (refusal.code === 'UNAUTHENTICATED') reply.header('www-authenticate', 'Bearer');
    if (refusal.retryAfterMs) reply.header('retry-after', Math.ceil(refusal.retryAfterMs / 1000));
    reply
      .code(status ?? STATUSES[refusal.code] ?? 400)
      .type('application/json')
      .send(JSON.stringify({ error: refusal }));
  };
}

/** On a site's own routes, an error that has a status is answered as in any Fastify app. */
export function hostErrorHandler(onError: ErrorHandler): ErrorHandler {
  return (error, request, reply) => {
    const status = statusOf(error) ?? reply.statusCode;
    if (error instanceof ParlourError || status < 400 || status === 500) {
      onError(error, request, reply);
      return;
    }
    if (status > 500) request.log.error({ err: error }, 'A route failed');
    reply.code(status).send(error);
  };
}

export function noSuchRoute({ method, url }: FastifyRequest): never {
  throw new ParlourError('NOT_FOUND', `There is no route ${method} ${url.slice(0, 200)}.`);
}

/** The status with which Fastify, a plugin or a site's hook turns the request down. */
function refusalStatus(error: unknown): number | undefined {
  const status = statusOf(error);
  return status !== undefined && (status < 500 || status === 503) ? status : undefined;
}

/** The status that an error asks for, under either name that Fastify knows. */
function statusOf(error: unknown): number | undefined {
  if (!(error instanceof Object)) return undefined;
  return ['statusCode', 'status']
    .map((name): unknown => Reflect.get(error, name))
    .filter((status) => typeof status === 'number')
    .find((status) => status >= 400 && status < 600);
}

function explain(error: unknown, status: number, reply: FastifyReply): ParlourError {
  const messages: Record<number, string> = {
    413: `A request may be at most ${SIZES.requestBytes} bytes.`,
    415: 'Send the body as application/json.',
    503: 'The server cannot do this right now. Try again.',
  };
  const message = messages[status] ?? (error instanceof Error ? error.message : 'Bad request.');
  const code = ERROR_CODES.find((known) => STATUSES[known] === status) ?? 'BAD_REQUEST';
  return new ParlourError(
    code,
    message,
    Number(reply.getHeader('retry-after')) * 1000 || undefined,
  );
}
