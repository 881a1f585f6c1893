import { expect } from 'vitest';
import { defineGame, z } from '../../shared/index.js';

/** A game that stores as much as it is told to. */
export const hoard = defineGame({
  id: 'hoard',
  options: z.object({
    seats: z.int().default(1),
    bytes: z.int().default(0),
    note: z.string().optional(),
  }),
  action: z.object({ bytes: z.int() }),
  seats: ({ seats }) => seats,
  setup: ({ bytes }) => 'a'.repeat(bytes),
  act: (_state, { bytes }) => ({ state: 'b'.repeat(bytes) }),
  finished: () => false,
  canRematch: () => true,
});

/** So slow to pay off that a slow machine meets the limit where a fast one does. */
export const SMALL_STORAGE = { bytesPerMinute: 10_000, burstBytes: 10_000 };

export const overdrawn = {
  ok: false,
  error: {
    code: 'RATE_LIMITED',
    message: expect.stringContaining('stored by the rooms of one address'),
    retryAfterMs: expect.any(Number),
  },
};
