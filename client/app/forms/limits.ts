import { numberOf, type Schema } from './schema.js';

export interface Limits {
  min: number | undefined;
  max: number | undefined;
  step: number | 'any';
}

/** Zod bounds every integer by the safe ones, which is no limit to a person. */
const boundOf = (value: unknown): number | undefined =>
  Math.abs(Number(value)) < Number.MAX_SAFE_INTEGER ? numberOf(value) : undefined;

/** A number's limits as an input's attributes. These cannot exclude the very bound of a fraction. */
export function limitsOf(schema: Schema): Limits {
  const [min, max] = [boundOf(schema.minimum), boundOf(schema.maximum)];
  const [above, below] = [boundOf(schema.exclusiveMinimum), boundOf(schema.exclusiveMaximum)];
  if (schema.type !== 'integer') return { min: min ?? above, max: max ?? below, step: 'any' };

  // A browser counts the steps from `min`, so that has to be one of them.
  const step = numberOf(schema.multipleOf) ?? 1;
  const least = above === undefined ? min : Math.floor(above) + 1;
  const most = below === undefined ? max : Math.ceil(below) - 1;
  return {
    min: least && Math.ceil(least / step) * step,
    max: most && Math.floor(most / step) * step,
    step,
  };
}
