import { defineGame, type Outcome } from '../../game/index.js';
import type { MarioEvent } from '../mario/rules.js';
import { advance, isOver, newRun, nextWake, quit, receive, tickAt, type Run } from './run.js';
import { actionSchema, optionsSchema } from './schemas.js';
import type { Happening } from './world.js';

type Result = Outcome<Run, MarioEvent>;

export const marioRun = defineGame({
  id: 'mario-run',
  immutable: true,
  options: optionsSchema,
  action: actionSchema,
  seats: () => 1,
  setup: ({ mode, seed }, { now }) => newRun(mode, seed, now),

  act(state, action, { now }): Result {
    const { run, happenings } = advance(state, tickAt(state, now));
    if (isOver(run)) return outcome(run, happenings);
    if (action.type === 'input') return outcome(receive(run, action, now), happenings);
    const end = quit(run);
    return outcome(end.run, [...happenings, ...end.happenings]);
  },

  finished: isOver,
  result: ({ distance }) => ({ winners: [], scores: [distance] }),
  wakeAt: nextWake,

  wake(state, now): Result {
    const { run, happenings } = advance(state, tickAt(state, now));
    return outcome(run, happenings);
  },
});

export type MarioRun = typeof marioRun;

function outcome(state: Run, happenings: Happening[]): Result {
  return { state, events: happenings.flatMap(({ event }) => (event.type === 'cue' ? [] : event)) };
}
