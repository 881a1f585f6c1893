// Compiled against the installed package, never run.
import { connect } from 'parlour/client';
import { defineGame, z } from 'parlour/shared';

/** @typedef {{ phase: 'guess' | 'over', secret: number }} State */

export const guess = defineGame({
  id: 'guess',
  action: z.object({ number: z.int() }),
  seats: () => 1,
  /** @returns {State} */
  setup: () => ({ phase: 'guess', secret: 7 }),
  act(state, { number }) {
    if (number === state.secret) return { state: { ...state, phase: 'over' } };
    return { state, events: [{ type: 'miss', low: number < state.secret }] };
  },
  finished: ({ phase }) => phase === 'over',
  view: ({ phase }) => ({ phase }),
});

/** @type {import('parlour/client').LiveRoom<typeof guess>} */
const room = await connect('http://localhost').match({ game: 'guess' });
await room.act({ number: room.state.phase.length });
room.onUpdate(({ events }) => events.filter(({ low }) => low));
// @ts-expect-error The view hides the secret.
void room.state.secret;
// @ts-expect-error A guess is a number.
await room.act({ number: '7' });
// @ts-expect-error No such event.
room.onUpdate(({ events }) => events.filter(({ type }) => type === 'hit'));
