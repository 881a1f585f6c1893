import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import { errorHandler, hostErrorHandler } from '../http/errors.js';
import { badAddress } from '../http/not-found.js';
import { compileTrust } from '../limits/address.js';
import { SIZES, TIMES } from '../limits/limits.js';
import { systemTime, type Time } from '../rooms/time.js';
import { createLog } from './log.js';
import { Metrics } from './metrics.js';
import type { ServerOptions } from './options.js';
import { addParlour } from './plugin.js';

/** Builds a whole Parlour. Add routes if you like, then call `listen`. */
export function createServer(options: ServerOptions = {}): Promise<FastifyInstance> {
  return buildServer(options, systemTime);
}

/** Tests bring a clock that they can set. */
export async function buildServer(
  { logLevel = 'info', ...options }: ServerOptions,
  clock: Time,
): Promise<FastifyInstance> {
  const metrics = new Metrics();
  const onError = errorHandler(metrics);
  const loggerInstance: FastifyBaseLogger = createLog(logLevel);
  const app = Fastify({
    loggerInstance,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: SIZES.requestBytes,
    requestTimeout: TIMES.requestMs,
    // Node swaps the two if the headers have longer, which gives a slow body that longer time.
    http: { headersTimeout: TIMES.requestMs },
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: SIZES.requestBytes },
    trustProxy: compileTrust(options.trustProxy ?? false),
    frameworkErrors: badAddress(onError),
  });
  app.setErrorHandler(hostErrorHandler(onError));
  // The plugin's own function, since `register` would give an upgrade of the database only 10 s.
  await addParlour(app, options, { clock, metrics, ownsApp: true });
  return app;
}
