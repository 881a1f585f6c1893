import { defineGame, z } from '../../dist/shared/index.js';

/** Each room that `fails` puts a line in the server's log. */
export default defineGame({
  id: 'broken',
  options: z.object({ fails: z.boolean().default(false) }),
  action: z.null(),
  seats: () => 1,
  setup({ fails }) {
    if (fails) throw new Error('This set-up fails.');
    return {};
  },
  act: (state) => ({ state }),
  finished: () => false,
});
