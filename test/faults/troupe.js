import { defineGame, z } from '../../dist/shared/index.js';

const call = (state, now, called, cast) => ({
  state: { ...state, now, cast, calls: [...state.calls, called] },
});

/**
 * A game for a group, which writes down all that it is told: who joined and left, and the time. A
 * bell ends each act, and the players may `cheer` at any moment.
 */
const rules = {
  options: z.object({
    min: z.int().default(2),
    max: z.int().default(4),
    acts: z.int().default(8),
    actMs: z.int().default(600),
  }),
  action: z.object({ type: z.string(), tag: z.string() }),
  minSeats: ({ min }) => min,
  seats: ({ max }) => max,
  setup: ({ acts, actMs }, { players, now }) => ({
    cast: players.map(({ name }) => name),
    calls: [],
    now,
    actMs,
    actsLeft: acts,
    deadline: now + actMs,
    cheered: [],
  }),
  act: (state, { tag }, { seat, now }) => ({
    state: { ...state, now, cheered: [...new Set([...state.cheered, seat])] },
    events: [{ tag }],
  }),
  join: (state, { seat, name, now }) =>
    call(state, now, `join ${seat}`, state.cast.toSpliced(seat, 1, name)),
  leave: (state, { seat, now }) => call(state, now, `leave ${seat}`, state.cast.with(seat, null)),
  turn: ({ cast, cheered }) =>
    cast.flatMap((name, seat) => (name === null || cheered.includes(seat) ? [] : seat)),
  wakeAt: ({ deadline }) => deadline,
  wake: (state, now) => ({
    state: {
      ...state,
      now,
      actsLeft: state.actsLeft - 1,
      deadline: now + state.actMs,
      cheered: [],
    },
  }),
  finished: ({ actsLeft }) => actsLeft === 0,
  view: (state, seat) => ({ ...state, secret: seat === null ? null : `secret of ${seat}` }),
  signals: { schema: z.int() },
  pauseWhenEmpty: true,
};

const troupe = defineGame({ ...rules, id: 'troupe', leaveAfterMs: 3000 });
/** Its players keep their seats however long they are offline. */
export const patient = defineGame({ ...rules, id: 'troupe-patient' });
/** The same, and nobody joins it once it has started. */
const closed = defineGame({ ...rules, id: 'troupe-closed', join: undefined });

export const TROUPES = new Map([troupe, patient, closed].map((game) => [game.id, game]));

export default troupe;
