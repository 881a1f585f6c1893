import type { FastifyInstance } from 'fastify';
import type { GameRoutes } from '../../app/parlour.js';
import { analysisApi } from './analysis-api.js';
import { boardsApi } from './boards-api.js';

export function kalahRoutes(analysisWorker: URL): GameRoutes {
  return async (app: FastifyInstance) => {
    await app.register(boardsApi, { prefix: '/api/boards' });
    await app.register(analysisApi, { worker: analysisWorker });
  };
}
