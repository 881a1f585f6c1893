import { defineGame, refuse, type Outcome, type Refusal } from '../../game/index.js';
import type { MarioEvent } from '../mario/rules.js';
import { reactions } from '../reactions.js';
import { packKeys } from './keys.js';
import { advance, isOver, newRun, nextWake, quit, receive, tickAt, type Run } from './run.js';
import { actionSchema, optionsSchema } from './schemas.js';
import { objectionTo, vouch } from './vouch.js';
import type { Happening } from './world.js';

type Result = Outcome<Run, MarioEvent>;

export const marioRun = defineGame({
  id: 'mario-run',
  immutable: true,
  options: optionsSchema,
  action: actionSchema,
  signals: reactions,
  seats: () => 1,
  setup: ({ mode, seed }, { now }) => newRun(mode, seed, now),

  act(state, action, { now }): Result | Refusal {
    const { run, happenings } = advance(state, tickAt(state, now));
    if (isOver(run)) return outcome(run, happenings);
    if (action.type === 'quit') {
      const end = quit(run);
      return outcome(end.run, [...happenings, ...end.happenings]);
    }
    const { tick = run.pausesAt, until } = action;
    if (until === undefined) return outcome(receive(run, action, now), happenings);
    const stretch = { tick, until, keys: packKeys(action) };
    const objection = objectionTo(stretch, run);
    if (objection) return refuse('ILLEGAL_ACTION', objection);
    return outcome(vouch(run, stretch, now), happenings);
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
