import { defineGame, refuse, z } from '../../shared/index.js';

const rules = {
  options: z.object({ seats: z.int().default(2), things: z.int().default(60) }),
  action: z.object({
    move: z.int().optional(),
    note: z.string().optional(),
    end: z.boolean().optional(),
  }),
  seats: ({ seats }) => seats,
  setup: ({ seats, things }) => ({
    things: Array.from({ length: things }, (_, id) => ({ id, name: `thing ${id}`, x: 0 })),
    notes: Array(seats).fill(''),
    over: false,
  }),
  finished: ({ over }) => over,
  result: () => ({ winners: [0] }),
};

/** A state that is large enough to be patched. Each seat has a note that only it may see. */
export const world = defineGame({
  ...rules,
  id: 'world',
  immutable: true,
  act(state, { move, note, end = false }, { seat }) {
    if (move >= state.things.length) return refuse('ILLEGAL_ACTION', 'There is no such thing.');
    const things = state.things.map((it) => (it.id === move ? { ...it, x: it.x + 1 } : it));
    const notes = state.notes.with(seat, note ?? state.notes[seat]);
    return { state: { things, notes, over: end }, events: [{ seat }] };
  },
});

export const hiddenWorld = defineGame({
  ...world,
  id: 'hidden-world',
  immutable: true,
  view: ({ notes, ...rest }, seat) => ({ ...rest, note: notes[seat] }),
});

const scratch = {};

/** The same as `hiddenWorld`, by rules that change all that they can reach. */
export const carelessWorld = defineGame({
  ...world,
  id: 'careless-world',
  act(state, { move, note, end = false }, { seat }) {
    state.over = end;
    if (note !== undefined) state.notes[seat] = note;
    if (move >= state.things.length) return refuse('ILLEGAL_ACTION', 'There is no such thing.');
    if (move !== undefined) state.things[move].x++;
    return { state, events: [{ seat }] };
  },
  view(state, seat) {
    const { notes } = state;
    delete state.notes;
    return Object.assign(scratch, state, { note: notes.splice(seat ?? Infinity, 1)[0] });
  },
});
