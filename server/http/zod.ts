import type { FastifySchema, RouteOptions } from 'fastify';
import { z } from 'zod';
import { check } from '../../shared/game/referee.js';
import { errorSchema } from '../../shared/protocol/http.js';
import { checkShape } from '../limits/shape.js';

export function usesZod({ response, ...parts }: FastifySchema = {}): boolean {
  return [parts, response ?? {}].some((schemas) =>
    Object.values(schemas).some((schema) => schema instanceof z.ZodType),
  );
}

/** A route with JSON Schemas is left to Fastify. */
export function supportZod(route: RouteOptions): void {
  if (!route.schema || !usesZod(route.schema)) return;
  route.schema = {
    ...route.schema,
    response: Object.assign({ default: errorSchema }, route.schema.response),
  };
  route.validatorCompiler ??= ({ schema }) => {
    if (!(schema instanceof z.ZodType)) throw new Error('a route mixes zod with JSON Schema');
    return (input: unknown) => {
      checkShape(input);
      return { value: check(schema, input) };
    };
  };
  // Response schemas are for the types and the document. Answers are not checked a second time.
  route.serializerCompiler ??= () => (body) => JSON.stringify(body);
}
