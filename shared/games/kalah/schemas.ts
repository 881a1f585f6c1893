import { z } from '../../game/index.js';
import { countStones } from './board.js';
import { MAX_STONES, PITS, STONES } from './limits.js';

const HOUR_MS = 3_600_000;

const stones = z.int().min(0).max(MAX_STONES);
const row = z.array(stones).min(PITS.min).max(PITS.max);

export const captureSchema = z.enum(['always', 'occupied']).default('always');

export const positionSchema = z
  .object({
    pits: z.tuple([row, row]),
    stores: z.tuple([stones, stones]),
    turn: z.literal([0, 1]),
  })
  .refine(({ pits }) => pits[0].length === pits[1].length, 'both rows need the same number of pits')
  .refine(({ pits }) => pits.every((side) => countStones(side) > 0), 'both rows must hold stones')
  .refine(
    ({ pits, stores }) => countStones([...pits.flat(), ...stores]) <= MAX_STONES,
    `a board holds at most ${MAX_STONES} stones`,
  );

export const optionsSchema = z
  .strictObject({
    pits: z.int().min(PITS.min).max(PITS.max).optional(),
    stones: z.int().min(STONES.min).max(STONES.max).default(STONES.standard),
    capture: captureSchema,
    position: positionSchema.optional(),
    clock: z
      .strictObject({
        initialMs: z
          .int()
          .min(1000)
          .max(30 * 24 * HOUR_MS),
        incrementMs: z
          .int()
          .min(0)
          .max(24 * HOUR_MS)
          .default(0),
      })
      .optional(),
  })
  .refine(({ pits, position }) => !pits || !position || pits === position.pits[0].length, {
    path: ['pits'],
    error: 'must match the rows of the position',
  })
  .transform(({ pits, ...rest }) => ({
    pits: pits ?? rest.position?.pits[0].length ?? PITS.standard,
    ...rest,
  }));

export const actionSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('sow'),
    pit: z
      .int()
      .min(0)
      .max(PITS.max - 1),
    ifPosition: positionSchema.optional(),
  }),
  z.object({
    type: z.literal([
      'resign',
      'offer-draw',
      'accept-draw',
      'decline-draw',
      'claim-win',
      'abort',
      'offer-takeback',
      'accept-takeback',
      'decline-takeback',
    ]),
  }),
]);

export type KalahOptions = z.output<typeof optionsSchema>;
export type KalahAction = z.output<typeof actionSchema>;
