// Parlour loads this with `--game`. A checkout takes only schemas from its own copy of zod.
import { movers, newThings, nextPlace, sees } from './world.js';

const { defineGame, z } = await import(process.env.PARLOUR_SHARED);

const world = {
  options: z.object({ players: z.int(), things: z.int() }),
  action: z.object({ type: z.literal('step') }),
  setup: ({ things }) => ({ step: 0, things: newThings(things) }),
  act({ step, things }) {
    const next = [...things];
    for (const id of movers(step, next.length)) next[id] = { ...next[id], ...nextPlace(next[id]) };
    return { state: { step: step + 1, things: next } };
  },
};

const fog = {
  ...world,
  view: ({ step, things }, seat) => ({
    step,
    things: seat === null ? [] : things.filter((thing) => sees(seat, thing)),
  }),
};

const drawing = {
  action: z.object({
    type: z.literal('draw'),
    stroke: z.object({ colour: z.string(), points: z.array(z.int()) }),
  }),
  setup: () => ({ strokes: [] }),
  act: ({ strokes }, { stroke }) => ({ state: { strokes: [...strokes, stroke] } }),
};

const crowd = { action: z.object({}), setup: () => ({}), act: (state) => ({ state }) };

const cursors = {
  ...crowd,
  signals: { schema: z.object({ x: z.int(), y: z.int() }), from: 'anyone' },
};

const { id, immutable } = JSON.parse(process.env.GAME);

export default defineGame({
  id,
  options: z.object({ players: z.int() }),
  seats: ({ players }) => players,
  finished: () => false,
  ...{ world, fog, drawing, crowd, cursors }[id],
  ...(immutable && { immutable }),
});
