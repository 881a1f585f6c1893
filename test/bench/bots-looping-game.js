import { defineGame, z } from 'parlour/shared';

/** Two seats take turns for ever. */
export default defineGame({
  id: 'looping',
  action: z.object({}),
  seats: () => 2,
  setup: () => ({ turn: 0 }),
  act: ({ turn }) => ({ state: { turn: 1 - turn } }),
  turn: ({ turn }) => turn,
  finished: () => false,
});

export function bot({ level }) {
  while (level === 'hard');
  return {};
}
