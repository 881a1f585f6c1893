import { z } from '../../game/index.js';
import { DEFAULTS, LIMITS, type Amounts } from './settings.js';

function within(
  { min, max }: { min: number; max: number },
  standard: number,
): z.ZodDefault<z.ZodInt> {
  return z.int().min(min).max(max).default(standard);
}

function amounts({ growth, trim }: Amounts): z.ZodType<Amounts, Partial<Amounts> | undefined> {
  return z
    .strictObject({
      growth: within(LIMITS.centimetres, growth),
      trim: within(LIMITS.centimetres, trim),
    })
    .prefault({});
}

export const optionsSchema = z
  .strictObject({
    intervalMs: within(LIMITS.intervalMs, DEFAULTS.intervalMs),
    delayMs: within(LIMITS.delayMs, DEFAULTS.delayMs),
    gardener: z.boolean().optional(),
    growths: within(LIMITS.growths, DEFAULTS.growths),
    pear: amounts(DEFAULTS.pear),
    oak: amounts(DEFAULTS.oak),
  })
  .superRefine(({ pear, oak }, context) => {
    for (const amount of ['growth', 'trim'] as const) {
      if (oak[amount] > pear[amount]) continue;
      context.addIssue({
        code: 'custom',
        path: ['oak', amount],
        message: `the oak’s ${amount} (${oak[amount]} cm) must be larger than the pear’s (${pear[amount]} cm)`,
      });
    }
  });

export const actionSchema = z.strictObject({ type: z.literal('start') });
