import type { FastifyPluginCallbackZod } from 'fastify-type-provider-zod';
import { captureSchema, positionSchema } from '../../../shared/games/kalah/schemas.js';
import { z } from '../../../shared/index.js';
import { AnalysisPool, LONGEST_MS, QUICK_MS } from './analysis-pool.js';

const body = z.strictObject({
  position: positionSchema,
  capture: captureSchema,
  timeMs: z.int().min(1).max(LONGEST_MS).default(QUICK_MS).describe('The longest time to think.'),
});

const analysis = z.object({
  value: z.int().describe('The final store margin for the side to move.'),
  exact: z.boolean().describe('Whether the value is proven rather than estimated.'),
  pit: z.int().describe('The best move, counting from 0.'),
  line: z.array(z.int()).describe('Best play by both sides, beginning with `pit`.'),
});

export const analysisApi: FastifyPluginCallbackZod<{ worker: URL }> = (api, { worker }, done) => {
  const pool = new AnalysisPool(worker);
  api.addHook('preClose', () => pool.close());

  api.post(
    '/api/kalah/analysis',
    {
      schema: {
        summary: 'The value of a Kalah position, and its best move',
        body,
        response: { 200: analysis },
      },
    },
    (request, reply) => {
      const caller = new AbortController();
      if (request.socket.destroyed) caller.abort();
      reply.raw.once('close', () => caller.abort());
      return pool.analyse(request.body, request.parlour.address, caller.signal);
    },
  );

  done();
};
