import { randomBytes } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { connect } from '../../client/sdk/index.js';
import { defineGame, refuse, z } from '../../shared/index.js';

/** A client that is closed when the test ends. */
export function sdk(url, options) {
  const client = connect(url, options);
  onTestFinished(() => client.close());
  return client;
}

/** Makes a room, and takes its first seat. */
export async function sitIn(client, game, options) {
  const { id } = await client.create({ game, options });
  return client.join(id, { as: 'player', name: 'Ann' });
}

/** Keeps its notes in order, and refuses negative ones. Its paper cannot be compressed much. */
export const notebook = defineGame({
  id: 'notebook',
  options: z.object({ seats: z.int().default(1), size: z.int().default(0) }),
  action: z.object({ note: z.int() }),
  seats: ({ seats }) => seats,
  setup: ({ size }) => ({ notes: [], paper: randomBytes(size).toString('base64').slice(0, size) }),
  act: (state, { note }) =>
    note < 0
      ? refuse('ILLEGAL_ACTION', 'A note cannot be negative.')
      : { state: { ...state, notes: [...state.notes, note] } },
  finished: () => false,
});

/** Predicts a notebook, and knows nothing of its rule against negative notes. */
export const append = (view, { note }) => ({ ...view, notes: [...view.notes, note] });
