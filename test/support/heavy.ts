import { defineGame, z } from '../../shared/index.js';
import { stockClient } from './client.js';

/** A game whose state is as long as one asks, in any character. */
export const heavy = defineGame({
  id: 'heavy',
  options: z.object({ length: z.int().default(0) }),
  action: z.object({ length: z.int(), of: z.string().default('x') }),
  seats: () => 1,
  setup: ({ length }) => ({ text: 'x'.repeat(length) }),
  act: (_state, { length, of }) => ({ state: { text: of.repeat(length) } }),
  finished: () => false,
});

export const MB = 1_000_000;

/** An open room that has been through these actions. Gives its id. */
export async function heavyRoom(url, actions, game = 'heavy') {
  const client = await stockClient(url);
  const { id: roomId } = await client.create({ game, open: true });
  for (const [index, action] of actions.entries()) {
    await client.must('room:act', { roomId, id: String(index), action });
  }
  return roomId;
}
