import { defineGame, refuse, z } from '../../dist/shared/index.js';

const handOn = (state, now) => ({
  ...state,
  turn: (state.turn + 1) % state.runners,
  legsLeft: state.legsLeft - 1,
  deadline: now + state.legMs,
});

/**
 * A game that shows up faults. Runners `pass` a baton in turn, or a timer does it for them. A
 * `cheer` is legal at any time, so nothing but its id keeps a resent one from counting twice.
 */
export const relay = defineGame({
  id: 'relay',
  options: z.object({
    runners: z.int().default(2),
    legs: z.int().default(8),
    legMs: z.int().default(600),
  }),
  action: z.object({ type: z.enum(['pass', 'cheer']), tag: z.string() }),
  seats: ({ runners }) => runners,
  setup: ({ runners, legs, legMs }, { now }) => ({
    runners,
    legMs,
    legsLeft: legs,
    turn: 0,
    cheers: 0,
    deadline: now + legMs,
  }),
  act(state, { type, tag }, { seat, now }) {
    const events = [{ tag }];
    if (type === 'cheer') return { state: { ...state, cheers: state.cheers + 1 }, events };
    if (seat !== state.turn) return refuse('NOT_YOUR_TURN', 'You do not have the baton.');
    return { state: handOn(state, now), events };
  },
  finished: ({ legsLeft }) => legsLeft === 0,
  turn: ({ turn }) => turn,
  wakeAt: ({ deadline }) => deadline,
  wake: (state, now) => ({ state: handOn(state, now), events: [{ late: true }] }),
  view: (state, seat) => ({ ...state, seat }),
});
